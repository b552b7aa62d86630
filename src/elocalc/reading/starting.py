"""Starting ratings and aliases."""

import re
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from elocalc.reading import dates
from elocalc.reading.formats import open_tables
from elocalc.reading.headers import compact
from elocalc.reading.layout import HEADER_WITHIN
from elocalc.reading.names import name_key
from elocalc.reading.request import Request
from elocalc.reading.tables import Table
from elocalc.reading.vocabulary import as_text
from elocalc.rules.errors import InputError, quoted

# Each column's headings, and for numbers their range.
START: dict[str, tuple[str, tuple[float, float] | None]] = {
    "name": ("name player playername team model", None),
    "rating": ("rating elo rtg startrating startingrating initialrating initial start", (-1e15, 1e15)),
    "id": ("id fideid", None),
    "games": ("games played gamesplayed", (0, 1e15)),
    "rated_games": ("ratedgames", (0, 1e15)),
    "wins": ("wins", (0, 1e15)),
    "draws": ("draws", (0, 1e15)),
    "losses": ("losses", (0, 1e15)),
    "k": ("k kfactor", (1e-9, 1e6)),
    "own_k": ("ownk", (1e-9, 1e6)),
    "floor": ("floor", (-1e15, 1e15)),
    "deviation": ("deviation rd", (1e-9, 1000)),
    "volatility": ("volatility vol sigma", (1e-9, 1)),
    "born": ("born birthyear", (1800, 9999)),
    "history": ("history", None),
    "last_played": ("lastplayed", None),
    "season": ("season", None),
    "ladder": ("ladder", None),
    "saved": ("saved", None),
}
ALIASES = {"alias": "alias nickname aka from", "name": "name player realname to"}
# A spreadsheet would run a cell that starts so. Our CSV files put an apostrophe before it.
FORMULA_START = r"^('*[=+\-@\t\r])"


@dataclass(frozen=True)
class Start:
    label: str
    unit: str
    players: pl.DataFrame  # The columns of START that are there, and `line`.
    saved: str  # What a table that elocalc wrote records of its games.


def read_columns(source: Any, headings: Mapping[str, str], request: Request, what: str) -> tuple[Table, pl.DataFrame]:
    """The columns of `headings` as text, and `line`. The first two must be there: a plain mapping gives just those."""
    needed = list(headings)[:2]
    if isinstance(source, Mapping) and not any(isinstance(value, (list, tuple)) for value in source.values()):
        source = [needed, *source.items()]
    with ExitStack() as cleanup:
        label = what
        for table in open_tables(source, replace(request, progress=None, by=None), cleanup, what):
            label = table.label
            for top, header in enumerate(table.head[: 1 if table.named else HEADER_WITHIN]):
                at = {compact(cell): place for place, cell in reversed(list(enumerate(header)))}
                found = {role: at[name] for role in headings for name in headings[role].split()[::-1] if name in at}
                if set(needed) <= set(found):
                    return table, as_frame(table, top + 1, found).filter(pl.any_horizontal(pl.col(needed) != ""))
    raise InputError(f"{label} needs the columns {needed[0]} and {needed[1]} to give {what}.")


def as_frame(table: Table, skip: int, columns: dict[str, int]) -> pl.DataFrame:
    parts = [pl.DataFrame(schema=dict.fromkeys(columns, pl.String) | {"line": pl.Int64})]
    for batch in table.batches(skip, list(columns.values())):
        cells = (as_text(column).str.strip_chars(" \t\r\n") for column in batch.columns)
        parts.append(pl.DataFrame(dict(zip(columns, cells, strict=True)) | {"line": batch.line_numbers}))
    return pl.concat(parts)


def read_start(source: Any, request: Request) -> Start:
    table, frame = read_columns(source, {role: START[role][0] for role in START}, request, "the starting ratings")

    def refuse(rows: pl.Series, role: str, what: str) -> None:
        if rows.any():
            row = frame.filter(rows).row(0, named=True)
            raise InputError(f"{table.label}, {table.unit} {row['line']}: {quoted(row[role])} is not {what}.")

    saved = set(frame["saved"].unique()) - {""} if "saved" in frame else set()
    if len(saved) > 1:
        raise InputError(f"{table.label} joins several saved tables. Delete its saved column to use it as ratings.")
    if "saved" in frame:  # There `k` is what the last event used, and `own_k` what the user stated.
        frame = frame.drop("k", "saved", strict=False)
        if re.match("tabs|semicolons|commas", table.describe()):
            texts = [role for role in ("name", "id", "season", "ladder") if role in frame]
            frame = frame.with_columns(pl.col(texts).str.replace("^'" + FORMULA_START[1:], "$1"))
    frame = frame.rename({"k": "own_k"}) if "k" in frame and "own_k" not in frame else frame
    refuse(frame["name"] == "", "rating", "anyone's rating: the name is missing")
    if "born" in frame:  # Of a whole date, only the year counts.
        frame = frame.with_columns(pl.col("born").str.replace(r"^.*\b((?:19|20)\d\d)\b.*$", "$1"))
    for role, (_, limits) in START.items():
        if limits and role in frame:
            values, is_given = read_numbers(frame[role])
            what = "a year of birth" if role == "born" else f"a possible value of {role.removeprefix('own_')}"
            refuse(is_given & ~values.is_between(*limits).fill_null(False), role, what)
            frame = frame.with_columns(values)
    if "history" in frame:
        frame = frame.with_columns(pl.col("history").str.to_lowercase())
        refuse(~frame["history"].is_in(["", "mixed", "wins", "losses"]), "history", "wins or losses")
    if "last_played" in frame and len(frame):
        column = dates.Dates()
        column.add(dates.prepare(frame["last_played"]))
        readings = column.readings()
        fitting = [when for when in readings if dates.BAD not in when] or readings
        if request.day_first is None and dates.BAD not in fitting[0]:
            advice = "clear as to day and month. Add --day-first or --month-first"
            refuse(pl.Series(fitting[0] != fitting[-1]), "last_played", advice)
        when = fitting[-1 if request.day_first is False else 0]
        refuse(pl.Series(when == dates.BAD), "last_played", "a date")
        frame = frame.with_columns(last_played=pl.Series(when).replace(dates.BLANK, None))
    return Start(table.label, table.unit, frame, saved.pop() if saved else "")


def read_numbers(cells: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The numbers, and which cells claim to hold one. A spreadsheet may have grouped thousands or used a comma."""
    text = cells.str.normalize("NFKC").str.replace(r"(?i)^(unr\w*\.?|-|n/?a)$", "")
    text = text.str.replace(r"^([1-9])[, ](\d{3})(\.|$)", "$1$2$3").str.replace(",", ".", literal=True)
    return text.cast(pl.Float64, strict=False), text != ""


def read_aliases(source: Any, request: Request) -> dict[str, str]:
    table, frame = read_columns(source, ALIASES, request, "the aliases")
    aliases: dict[str, str] = {}
    targets: dict[str, str] = {}
    for alias, name, line in frame.select("alias", "name", "line").iter_rows():
        where, earlier = f"{table.label}, {table.unit} {line}", targets.setdefault(alias.casefold(), name)
        if not alias or not name:
            raise InputError(f"{where}: {quoted(alias or name)} needs both an alias and a name.")
        if earlier != name and name_key(earlier) != name_key(name):
            raise InputError(f"{where}: {quoted(alias)} is already an alias of {quoted(earlier)}.")
        aliases[alias] = name
    return aliases
