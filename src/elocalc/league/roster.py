"""A league's players and games, read and ready to be rated in any way."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from elocalc.league.graphs import link
from elocalc.league.ledger import Ledger, already_held, extended, read_ledger
from elocalc.reading.arrays import Array
from elocalc.reading.dates import DAY, day_of, micros
from elocalc.reading.formats import is_path, sources_of
from elocalc.reading.games import Games
from elocalc.reading.request import Request
from elocalc.reading.results import Results, read_results
from elocalc.reading.roles import parse_columns
from elocalc.reading.starting import read_aliases, read_start
from elocalc.reading.streams import Progress
from elocalc.rules.errors import InputError
from elocalc.rules.numbers import counted, whole
from elocalc.rules.options import iso_date


@dataclass(frozen=True)
class Options:
    """What `rate`, `fit` and `tune` all take. The command has an option of the same name for each."""

    start: Any = None
    aliases: Any = None
    columns: str | Mapping[str, object] | None = None
    day_first: bool | None = None
    encoding: str | None = None
    sheet: str | Sequence[str] | None = None
    skip_bad: bool = False
    teams: bool | None = None
    by: str | None = None
    as_of: str | date | None = None
    min_games: int = 0
    active_days: int | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "min_games", whole(self.min_games, "--min-games"))
        if self.active_days is not None:
            object.__setattr__(self, "active_days", whole(self.active_days, "--active-days"))

    @property
    def cut_off(self) -> int | None:
        """The last moment of the `as_of` day."""
        return None if self.as_of is None else micros(date.fromisoformat(iso_date(self.as_of, "as_of"))) + DAY - 1


def split_options(keywords: dict[str, Any]) -> tuple[Options, dict[str, Any]]:
    """The league's own options, and the rest."""
    own = {field.name: keywords[field.name] for field in fields(Options) if field.name in keywords}
    return Options(**own), {key: value for key, value in keywords.items() if key not in own}


@dataclass(frozen=True)
class Roster:
    """With ladders, a person is a separate player in each."""

    games: Games  # Those to rate.
    players: pl.DataFrame  # By player number: name, and perhaps id and ladder.
    start: pl.DataFrame | None  # By player number, null where the starting table does not list them.
    results: Results
    options: Options
    earlier: Ledger | None
    held: int  # How many of the files' games the starting table had already.
    notes: list[str]
    inputs: list[str]  # The results and alias files, which no output may replace.

    @property
    def size(self) -> int:
        return len(self.players)

    def stated(self, column: str, otherwise: float) -> Array:
        """A number from the starting table, for every player."""
        if self.start is None or column not in self.start:
            return np.full(self.size, otherwise, np.float64)
        return self.start[column].cast(pl.Float64).fill_null(otherwise).to_numpy(writable=True)

    @property
    def is_starter(self) -> Array:
        return self.stated("line", 0) > 0

    @cached_property
    def last_date(self) -> int | None:
        if "when" in self.games.columns and len(self.games):
            return int(self.games.columns["when"][-1])
        return self.earlier.last if self.earlier else None

    def pools(self, played: Array) -> Array:
        """For each player, the lowest number among those that a chain of games links them to."""
        parents = np.arange(self.size, dtype=np.int32)
        first, second = self.games.a, self.games.b
        if seats := self.games.seats:
            first, second = seats.player, np.repeat(seats.player[seats.starts[:-1]], np.diff(seats.starts))
        link(first.data, second.data, parents.data, int(played.sum()))
        return parents

    def ledger(self, rules: str) -> Ledger:
        games = self.results.games.take(slice(self.held + len(self.games)))
        return extended(replace(self.earlier or Ledger(rules), rules=rules), games, self.results.names, self.held)


def read_roster(source: Any, options: Options, wanted: set[str]) -> Roster:
    """`wanted` has the optional columns that will be used."""
    on_calendar = options.as_of is not None or options.active_days is not None
    cut_off = options.cut_off
    request = Request(
        columns=parse_columns(options.columns),
        wanted=frozenset(wanted | ({"calendar"} if on_calendar else set())),
        day_first=options.day_first,
        encoding=options.encoding,
        skip_bad=options.skip_bad,
        teams=options.teams,
        by=options.by,
        sheets=(options.sheet,) if isinstance(options.sheet, str) else tuple(options.sheet or ()),
        progress=options.progress,
    )
    start = None if options.start is None else read_start(options.start, request)
    aliases = None if options.aliases is None else read_aliases(options.aliases, request)
    results = read_results(source, request, start, aliases)
    games, notes = results.games, list(results.notes)
    if not len(games) and start is None and not len(results.skipped):
        raise InputError(f"{results.files[0]} has no games.")
    if on_calendar and len(games) and "when" not in games.columns:
        raise InputError("--as-of and --active-days need a date for the games. Name its column with --columns date=...")
    earlier = read_ledger(start.saved, start.label) if start and start.saved else None
    held = already_held(earlier, games, results.names, start.label) if start and earlier else 0
    if start and earlier:
        notes.append(
            f"Carried on from the {counted(earlier.games, 'game')} in {start.label}"
            + (f", which already had {held:,} of these." if held else ".")
        )
        if cut_off is not None and earlier.last is not None and cut_off < earlier.last:
            raise InputError(f"{start.label} holds games up to {day_of(earlier.last)}, which is after --as-of.")
    stop = (
        len(games)
        if cut_off is None or not len(games)
        else int(np.searchsorted(games.columns["when"], cut_off, "right"))
    )
    if stop < len(games):
        notes.append(f"Left out {counted(len(games) - stop, 'game')} played after {options.as_of}.")
    if held or stop < len(games):
        games = games.take(slice(held, max(held, stop)))
    players = pl.DataFrame([results.names] + ([] if results.ids is None else [results.ids.alias("id")]))
    numbers = pl.DataFrame({"player": np.arange(len(players), dtype=np.int32)})
    if options.by:
        games, numbers = split_ladders(games, results)
        players = players[numbers["player"]].with_columns(ladder=results.labels["ladder"].gather(numbers["ladder"]))
    elif start and "ladder" in start.players:
        raise InputError(f"{start.label} has separate ladders. Give --by with the column that they came from.")
    starters = results.start
    if starters is not None:
        keys = [key for key in numbers.columns if key in starters]
        starters = numbers.join(starters, on=keys, how="left", maintain_order="left")
    inputs = [
        os.path.abspath(part) if part != "-" else part
        for part in [*sources_of(source), options.aliases]
        if is_path(part)
    ]
    return Roster(games, players, starters, results, options, earlier, held, notes, inputs)


def split_ladders(games: Games, results: Results) -> tuple[Games, pl.DataFrame]:
    """Gives each person a number in each ladder that they play in. Also gives the person and ladder of each number."""
    people, ladder = len(results.names), games.columns["ladder"].astype(np.int64)
    seats: list[Array] = (
        [np.repeat(ladder, np.diff(games.seats.starts)) * people + games.seats.player]
        if games.seats
        else [ladder * people + games.a, ladder * people + games.b]
    )
    start = results.start
    listed = (
        []
        if start is None or "ladder" not in start
        else [start["ladder"].to_numpy().astype(np.int64) * people + start["player"].to_numpy()]
    )
    if (room := people * len(results.labels["ladder"])) < 20 * len(games):
        used = np.zeros(room, bool)
        for keys in seats + listed:
            used[keys] = True
        numbers = np.cumsum(used, dtype=np.int32) - 1
        known, seats = np.flatnonzero(used), [numbers.take(keys) for keys in seats]
    else:
        known = np.unique(np.concatenate(seats + listed))
        seats = [np.searchsorted(known, keys).astype(np.int32) for keys in seats]
    games = (
        replace(games, seats=replace(games.seats, player=seats[0]))
        if games.seats
        else replace(games, a=seats[0], b=seats[1])
    )
    return games, pl.DataFrame(
        {"player": (known % people).astype(np.int32), "ladder": (known // people).astype(np.int32)}
    )
