"""A wall chart, where each game stands once in each player's row, as a table of games."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from elocalc.reading.names import ID_MARK
from elocalc.reading.tables import Table, frame_table
from elocalc.rules.errors import InputError, quoted

MIRRORS = {"1": "0", "0": "1", "½": "½"}


@dataclass(frozen=True)
class Entry:
    """One cell. `result` is 1, ½ or 0, or the reason why no game was played."""

    text: str
    opponent: int | None
    result: str
    black: bool = False


@dataclass(frozen=True)
class Row:
    line: int
    name: str
    rating: str = ""
    fide_id: str = ""
    rounds: dict[int, Entry] = field(default_factory=dict)


def disagreement(label: str, row: Row, text: str, other: Row, other_text: str) -> InputError:
    return InputError(
        f"{label}, line {row.line}: {row.name} has {quoted(text)} against {other.name}, but on line {other.line} "
        f"{other.name} has {quoted(other_text)}. Mirrored cells must agree: correct one, or list the games one to a row."
    )


def swiss_games(label: str, rows: dict[int, Row]) -> list[tuple[int, int | None, str, int]]:
    """Each game once, White first, as (player, opponent, result, round)."""
    games: list[tuple[int, int | None, str, int]] = []
    for number, row in rows.items():
        for turn, entry in row.rounds.items():
            if entry.opponent is None:
                games.append((number, None, "bye", turn))
                continue
            if entry.opponent not in rows or entry.opponent == number:
                raise InputError(
                    f"{label}, line {row.line}: {quoted(entry.text)} in round {turn} names no other player."
                )
            other = rows[entry.opponent]
            mirror = other.rounds.get(turn, Entry("", None, ""))
            result = "forfeit" if entry.result == mirror.result == "0" else entry.result
            if (
                mirror.opponent != number
                or (result != "forfeit" and MIRRORS.get(result) != mirror.result)
                or (entry.result in MIRRORS) != (mirror.result in MIRRORS)
            ):
                raise disagreement(label, row, entry.text, other, mirror.text)
            if (entry.black, number) < (mirror.black, entry.opponent):
                games.append((number, entry.opponent, result, turn))
    return games


def pairings_table(
    label: str,
    rows: dict[int, Row],
    games: list[tuple[int, int | None, str, int]],
    describe: Callable[[], str],
    dates: list[str] | None = None,
    coloured: bool = True,
) -> Table:
    """`dates` has one date for each round."""
    namesakes = Counter(row.name.casefold() for row in rows.values())
    cells: dict[int | None, str] = {None: "bye"}
    for number, row in rows.items():  # Two rows are two players, whatever their names.
        apart = f" (no. {number})" if namesakes[row.name.casefold()] > 1 and not row.fide_id.strip("0? ") else ""
        cells[number] = row.name + apart + ID_MARK + row.fide_id
    columns = {
        "a": [cells[game[0]] for game in games],
        "b": [cells[game[1]] for game in games],
        "result": [game[2] for game in games],
        "round": [str(game[3]) for game in games],
        "a_rating": [rows[game[0]].rating for game in games],
        "b_rating": [rows[game[1]].rating if game[1] is not None else "" for game in games],
    }
    if dates:
        columns["date"] = [dates[game[3] - 1] for game in games]
    if not coloured:
        columns["neutral"] = ["yes"] * len(games)
    lines = np.array([rows[game[0]].line for game in games], np.int64)
    frame = pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
    return frame_table(label, frame, lines=lines, unit="line", describe=describe, roles=dict.fromkeys(columns, ""))
