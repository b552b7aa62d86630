"""Results files, read together into games in the order of play."""

import filecmp
import os
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import polars as pl

from elocalc.reading import details
from elocalc.reading.arrays import Array, looked_up
from elocalc.reading.choosing import choose
from elocalc.reading.formats import is_path, open_tables, sources_of
from elocalc.reading.games import Games, join
from elocalc.reading.names import ID_MARK, Players, identify, label_numbers, tidied
from elocalc.reading.order import runs_backwards, sort_order
from elocalc.reading.places import Places
from elocalc.reading.request import Request
from elocalc.reading.roles import NAMES, SIDES
from elocalc.reading.sheet import SKIPPED, Sheet
from elocalc.reading.sides import two_sides
from elocalc.reading.starting import Start
from elocalc.reading.teams import Split, split_teams
from elocalc.reading.vocabulary import Vocabulary
from elocalc.rules.errors import InputError, quoted
from elocalc.rules.numbers import counted


@dataclass(frozen=True)
class Results:
    games: Games
    names: pl.Series  # By player number. Some numbers belong to no game.
    ids: pl.Series | None
    start: pl.DataFrame | None  # The starting table, with each row's `player`.
    labels: dict[str, pl.Series]  # The seasons and ladders by number.
    files: list[str]
    skipped: pl.DataFrame
    notes: list[str]


def read_results(
    source: Any, request: Request, start: Start | None = None, aliases: dict[str, str] | None = None
) -> Results:
    sources = sources_of(source)
    shared = {role: Vocabulary() for role in ("names", "season", "ladder", "identity")}
    starters = None if start is None else number_start(start, shared)
    with ExitStack() as cleanup:
        opened = [
            open_tables(part, request, cleanup, f"table {at}" if len(sources) > 1 else "the data")
            for at, part in enumerate(sources, 1)
        ]
        refuse_copies([os.fsdecode(part) for part in sources if is_path(part)])
        sheets = [Sheet(table, layout, shared) for tables in opened for table, layout in choose(tables, request)]
    split = split_teams(shared["names"], request.teams)
    players = identify(
        shared["names"].values, aliases or {}, lambda: first_seen(sheets, len(shared["names"].values), split, starters)
    )
    labels = {role: identify_labels(shared[role]) for role in ("season", "ladder")}
    seen = np.zeros(len(shared["identity"].values), bool)
    parts, notes = zip(*(read_sheet(sheet, players, split, request, seen) for sheet in sheets), strict=True)
    for (first, one), (second, other) in combinations(zip(sheets, parts, strict=True), 2):
        if len(one) > 3 and are_same(one, other):
            raise InputError(
                f"{first.table.label} and {second.table.label} hold the same games. Give only one of them."
            )
    games = in_order(list(parts))
    games = replace(
        games,
        columns=games.columns
        | {role: looked_up(labels[role][0], games.columns[role]) for role in labels if role in games.columns},
    )
    if start and starters is not None:
        starters = starters.with_columns(
            *(pl.Series(role, labels[role][0][starters[role].to_numpy()]) for role in labels if role in starters),
            player=players.of_cell[starters["player"].to_numpy()],
        )
        check_starters(start, starters)
    undated = [
        sheet.table.label for sheet, part in zip(sheets, parts, strict=True) if len(part) and "when" not in part.columns
    ]
    mixed = (
        [f"{undated[0]} has no dates, so the files were rated in the order given."]
        if 0 < len(undated) < len(sheets)
        else []
    )
    skipped = pl.concat([sheet.skipped() for sheet in sheets])
    files = [sheet.table.label for sheet in sheets]
    return Results(
        games,
        players.names,
        players.ids,
        starters,
        {role: labels[role][1] for role in labels},
        files,
        skipped,
        [*notes, *mixed],
    )


def refuse_copies(paths: list[str]) -> None:
    for first, second in combinations(paths, 2):
        if first == second or (
            os.path.isfile(first) and os.path.isfile(second) and filecmp.cmp(first, second, shallow=False)
        ):
            raise InputError(f"{first} and {second} are the same file, given twice. Its games would count twice.")


def are_same(one: Games, other: Games) -> bool:
    def columns(games: Games) -> list[Array]:
        seats = [games.seats.player, games.seats.place] if games.seats else [games.a, games.b]
        return [games.score, *seats, games.columns.get("when", games.score)]

    return len(one) == len(other) and all(map(np.array_equal, columns(one), columns(other)))


def number_start(start: Start, shared: dict[str, Vocabulary]) -> pl.DataFrame:
    frame = start.players
    cells = (
        frame["name"]
        if "id" not in frame
        else frame["name"].zip_with(frame["id"] == "", frame["name"] + ID_MARK + frame["id"])
    )
    labels = [pl.Series(role, shared[role].number(frame[role])) for role in ("season", "ladder") if role in frame]
    return frame.with_columns(*labels, player=shared["names"].number(cells))


def check_starters(start: Start, starters: pl.DataFrame) -> None:
    key = pl.struct("player", *(["ladder"] if "ladder" in starters else []))
    for rows, fault in (
        (pl.col("player") < 0, "is not a player's name"),
        (~key.is_first_distinct(), "is listed twice. Keep one row"),
    ):
        for row in starters.filter(rows).head(1).iter_rows(named=True):
            raise InputError(f"{start.label}, {start.unit} {row['line']}: {quoted(row['name'])} {fault}.")


def identify_labels(labels: Vocabulary) -> tuple[Array, pl.Series]:
    """The number of each distinct cell's season or ladder, and the label of each number."""
    numbers = label_numbers(labels.values)
    return numbers, tidied(labels.values)[0].filter(pl.Series(numbers).is_first_distinct())


def first_seen(sheets: list[Sheet], cells: int, split: Split | None, starters: pl.DataFrame | None) -> Array:
    first, base = np.full(cells, np.inf), 0
    for sheet in sheets:
        columns = [codes for role in NAMES for codes in sheet.codes.get(role, [])]
        for place, codes in enumerate(columns):
            np.minimum.at(first, codes, np.arange(sheet.size) + (base + place / len(columns)))
        base += sheet.size
    if split:
        np.minimum.at(first, split.parts, np.repeat(first[: len(split.bounds) - 1], np.diff(split.bounds)))
    if starters is not None:
        first[starters["player"].to_numpy()] = -1
    return first


def read_sheet(sheet: Sheet, players: Players, split: Split | None, request: Request, seen: Array) -> tuple[Games, str]:
    """One table's games, bottom-up if it runs that way, and a line on how it was read."""
    when, unread, day_order = details.read_when(sheet, request)
    if "player" in sheet.roles and not set(sheet.roles) & set(SIDES):
        columns = details.read_details(sheet)
        games, rows = Places(sheet, players, split, when).games()
        details.drop_undated(sheet, unread, day_order)
        columns["home"] = np.zeros(sheet.size, np.int8)
    else:
        games, rows = two_sides(sheet, players, split, "margin" in request.wanted), None
        details.drop_undated(sheet, unread, day_order)
        columns = details.read_details(sheet)
        if "winner" in sheet.roles and "venue" not in sheet.roles and "neutral" in request.wanted:
            columns["home"] = np.zeros(sheet.size, np.int8)  # The winner is not the home side.
    if (identity := columns.pop("identity", None)) is not None:
        drop_repeats(sheet, identity, seen)
    if not request.skip_bad:
        sheet.stop_at_bad_rows()
    columns |= {} if when is None else {"when": when}
    if "lines" in request.wanted:
        columns["line"] = sheet.line_numbers(np.arange(sheet.size))
    games = replace(
        games,
        columns=games.columns | {name: values if rows is None else values[rows] for name, values in columns.items()},
    )
    if sheet.verdict is not None:
        games = games.take(sheet.kept() if rows is None else sheet.kept()[rows])
    order = ["date"] * (when is not None) + ["round"] * ("round" in columns)
    if details.goes_by_round(sheet) and "round" in columns:
        games, order = games.take(np.argsort(games.columns["round"])), ["round"]
        if when is not None:  # So that sorting by date leaves them so.
            games.columns["when"] = np.maximum.accumulate(games.columns["when"])
    elif when is not None and runs_backwards(when):
        games, order = games.take(slice(None, None, -1)), [*order, "from the bottom up"]
    how = [sheet.table.describe(), "" if sheet.table.roles else f"columns {sheet.layout}", day_order]
    how += [
        "X/Y as a team" if split else "",
        "in order of " + " then ".join(order).replace("then from", "from") if order else "in file order",
    ]
    return games, f"Read {counted(len(games), 'game')} from {sheet.table.label}: {'; '.join(filter(None, how))}."


def drop_repeats(sheet: Sheet, identity: Array, seen: Array) -> None:
    rows = np.flatnonzero(sheet.kept() & (identity != 0))
    first = np.zeros(len(seen), np.int64)
    first[identity[rows[::-1]]] = rows[::-1]
    repeat = np.zeros(sheet.size, bool)
    repeat[rows] = seen[identity[rows]] | (first[identity[rows]] != rows)
    seen[identity[rows]] = True
    sheet.drop(repeat, SKIPPED, "repeat of an earlier game")


def in_order(parts: list[Games]) -> Games:
    def ordered(games: Games) -> Games:
        names = ["when", "round"] if "when" in games.columns else ["season", "round"] * ("round" in games.columns)
        keys = [games.columns[name] for name in names if name in games.columns]
        order = sort_order(keys) if keys and len(games) else None
        return games if order is None else games.take(order)

    if len(parts) > 1:
        parts = [
            replace(part, columns=part.columns | {"file": np.full(len(part), at, np.int32)})
            for at, part in enumerate(parts)
        ]
        parts = [part for part in parts if len(part)] or parts[:1]
    if all("when" in part.columns for part in parts):
        return ordered(join(parts))
    games = join([ordered(part) for part in parts])
    games.columns.pop("when", None)
    return games
