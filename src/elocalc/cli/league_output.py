"""Standings, predictions and tunings in the terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import polars as pl

from elocalc.cli.terminal import note, paint, print_json, print_table, safe
from elocalc.league.standings import Prediction, Standings
from elocalc.reading.streams import Progress
from elocalc.rules.numbers import counted, fixed, plain, signed

if TYPE_CHECKING:
    from elocalc.league.tuning import Tuning

SHOWN_WHOLE, SHOWN_OF_MORE, BAD_ROWS_SHOWN = 60, 30, 50
QUIET_SECONDS = 1.0


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """On a terminal, a bar appears once a run has proved long."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    began, bars = time.monotonic(), []
    with ExitStack() as cleanup:

        def update(doing: str, share: float) -> None:
            if not bars and time.monotonic() - began > QUIET_SECONDS:
                from rich import console, progress

                columns = (
                    progress.TextColumn("{task.description}", markup=False),
                    progress.BarColumn(),
                    progress.TaskProgressColumn(),
                )
                bar = cleanup.enter_context(
                    progress.Progress(*columns, console=console.Console(stderr=True), transient=True)
                )
                bars.append((bar, bar.add_task("", total=1)))
            for bar, task in bars:
                bar.update(task, description=safe(doing), completed=share)

        yield update


def note_bad_rows(skipped: pl.DataFrame) -> None:
    bad = skipped.filter(pl.col("reason").str.ends_with(".")) if len(skipped) else skipped
    for file, line, reason in bad.head(BAD_ROWS_SHOWN).iter_rows():
        note(f"  {file}, line {line}: {reason}")
    if len(bad) > BAD_ROWS_SHOWN:
        note(f"  and {len(bad) - BAD_ROWS_SHOWN:,} more, which --json lists.")


def show_standings(standings: Standings, top: int | None, as_json: bool) -> None:
    if as_json:
        from elocalc.writing.outputs import standings_json

        sys.stdout.writelines(standings_json(standings))
        return
    table, rules = standings.table, standings.rules
    show: dict[str, tuple[str, Callable[[Any], str]]] = {
        "rank": ("#", str),
        "name": ("Name", str),
        "rating": ("Rating", rules.show),
        "deviation": ("RD", lambda value: fixed(value, 0)),
        "low": ("95% from", rules.show),
        "high": ("to", rules.show),
        "chance_above_next": ("Above next", lambda value: f"{100 * value:.0f}%"),
        "before": ("Before", rules.show),
        "change": ("Change", signed),
        "k": ("K", lambda value: plain(value, 1)),
        "performance": ("Perf.", str),
        **{
            name: (heading, "{:,}".format)
            for name, heading in (("games", "Games"), ("wins", "W"), ("draws", "D"), ("losses", "L"))
        },
    }
    columns = [
        name for name in show if name in table and (name in ("rank", "rating") or table[name].null_count() < len(table))
    ]
    groups = [name for name in ("ladder", "pool") if name in table and (name == "ladder" or table[name].n_unique() > 1)]
    starts = table.select(pl.struct(groups).is_first_distinct()).to_series().arg_true().to_list() if groups else [0]
    for start, stop in list(zip(starts, [*starts[1:], len(table)], strict=True))[: top or SHOWN_OF_MORE]:
        part = table[start:stop]
        if groups:
            heading = ", ".join(
                f"Pool {part[name][0]}" if name == "pool" else part[name][0] or "(blank)" for name in groups
            )
            print("\n" * (start > 0) + paint(safe(heading), "bold"))
        count = top or (len(part) if len(part) <= SHOWN_WHOLE else SHOWN_OF_MORE)
        rows = [
            [*("-" if row[name] is None else show[name][1](row[name]) for name in columns), remarks(row)]
            for row in part.head(count).iter_rows(named=True)
        ]
        print_table([*(show[name][0] for name in columns), ""], rows, left=(1, len(columns)))
        if count < len(part):
            print(paint(f"and {len(part) - count:,} more: see them with --top N or --output FILE", "dim"))
    if len(starts) > (top or SHOWN_OF_MORE):
        print(
            paint(
                f"\nand {counted(len(starts) - (top or SHOWN_OF_MORE), 'more ' + groups[-1])}: see them with --output FILE",
                "dim",
            )
        )


def remarks(row: dict[str, Any]) -> str:
    return ", ".join(
        filter(None, [row.get("status"), row.get("flag"), row.get("assumed") and f"{row['assumed']} assumed"])
    )


def show_prediction(prediction: Prediction, standings: Standings, as_json: bool) -> None:
    if as_json:
        print_json(asdict(prediction) | {"notes": standings.notes})
        return
    rules = standings.rules
    a, b, expected = safe(prediction.a), safe(prediction.b), prediction.expected
    print(
        f"{paint(a, 'bold')} {rules.show(prediction.rating)} against {paint(b, 'bold')} {rules.show(prediction.opponent)}"
    )
    print(f"Expected score {fixed(100 * expected)}% to {fixed(100 - 100 * expected)}%\n")

    def moved(change: float | None, after: float | None) -> str:
        return "unrated" if change is None or after is None else f"{rules.show(after)} ({signed(change)})"

    by_one = " by one" * rules.uses_margin
    words = {"win": f"{a} wins{by_one}", "draw": "Draw", "loss": f"{b} wins{by_one}"}
    rows = [
        [words[word], moved(new.change, new.after), moved(new.opponent_change, new.opponent_after)]
        for word, new in prediction.outcomes.items()
    ]
    print_table(["Result", a, b], rows, left=(0,))


def show_tuning(tuning: "Tuning", command: str, as_json: bool) -> None:
    if as_json:
        print_json(tuning.facts() | {"command": command})
        return
    verdict = " (too few games to be sure)" * tuning.too_few
    print(paint(f"K {tuning.k:g}, home advantage {tuning.home:g}", "bold") + verdict)
    print(
        f"Chosen on the first {tuning.earlier_games:,} games. On the last {tuning.later_games:,}, lower being better:\n"
    )
    methods = {"Tuned": tuning.tuned, "Defaults": tuning.baseline, "Glicko-2": tuning.glicko2}
    rows = [[name, fixed(each.log_loss, 4), fixed(each.brier, 4)] for name, each in methods.items() if each]
    print_table(["", "Log loss", "Brier score"], rows, left=(0,))
    print()
    rows = [
        [f"{100 * each.expected:.1f}%", f"{100 * each.actual:.1f}%", f"{each.games:,.0f}"]
        for each in tuning.tuned.calibration
    ]
    print_table(["Favourite expected", "Scored", "Games"], rows)
    print(f"\nTo use these settings:\n  {safe(command)}")
