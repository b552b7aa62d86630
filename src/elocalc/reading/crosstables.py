"""Crosstables: the square grid of a round robin, and the rounds of a Swiss as pairing programs export them."""

import re
from dataclasses import replace
from itertools import islice

from elocalc.reading import limits
from elocalc.reading.headers import RATING_NOUNS, words
from elocalc.reading.pairings import Entry, Row, disagreement, pairings_table, swiss_games
from elocalc.reading.tables import Table
from elocalc.rules.errors import InputError, quoted
from elocalc.rules.results import Result, read_result

NUMBERED = re.compile(r"(?:r|rd|rnd|round|runde|ronde)?\W*(\d{1,5})\W*(?:rd|rnd|round|runde)?\W*")
NAME_WORDS = {"name", "player", "team", "spieler", "nom", "nombre", "engine"}
SWISS_CELLS = [  # 12w1; W12 and W12 (b); +W12
    re.compile(r"(?P<opponent>\d{1,5}) ?(?P<colour>[wbs]) ?(?P<result>[10½=+-]|0[.,]5|1/2)"),
    re.compile(r"(?P<result>[wldxf+=-]) ?(?P<opponent>\d{1,5})[ (/]*(?P<colour>[wb]?)\)?"),
    re.compile(r"(?P<result>[+=-]) ?(?P<colour>[wbf])(?P<opponent>\d{1,5})"),
]
PLAYED = dict.fromkeys("1w", "1") | dict.fromkeys("0l", "0") | dict.fromkeys(["½", "=", "d", "0,5", "0.5", "1/2"], "½")
BYE_WITH_POINTS = re.compile(r"[bhx+=]\W*0?|\W*bye\W*|-? ?(1|½|0[.,]5)")
ABSENT = re.compile(r"[ufz]?[\s0-]*")


def crosstable(table: Table) -> Table | None:
    """The table's games, if it is a crosstable."""
    for top, header in enumerate(table.head[:-1][:50]):
        below = [row for row in table.head[top + 1 :] if any(row)]
        grid = numbered_columns(header)
        named = next(
            (at for at in range(min(3, len(header))) if below and below[0][at] and below[0][at] in header[at + 1 :]),
            None,
        )
        if not grid and named is not None:
            names = {row[named].casefold() for row in below}
            grid = [
                at
                for at in range(named + 1, len(header))
                if header[at] and (header[at].casefold() in names or len(below) > 150)
            ]
            grid = [at for at in grid if header[at].casefold() not in ("total", "points")]
        if len(grid) < 2 or (name := name_column(header, below, grid[0])) is None:
            continue
        if (
            any(
                row[name].casefold() == other[name].casefold() != ""
                for row, other in zip(below, below[1:], strict=False)
            )
            and named is not None
        ):
            continue
        found = [(line, row) for line, row in islice(table.rows(top + 1), limits.CROSSTABLE_ROWS + 1) if row[name]]
        cells = [row[at].lower() for _, row in found for at in grid if row[at]]
        swiss = 2 * sum(any(form.fullmatch(cell) for form in SWISS_CELLS) for cell in cells) > len(cells)
        if not swiss and not is_square(found, grid):
            continue
        if len(found) > limits.CROSSTABLE_ROWS:
            raise InputError(f"{table.label}: a crosstable may have up to {limits.CROSSTABLE_ROWS:,} players.")
        rating = next(
            (at for at, cell in enumerate(header) if set(words(cell)) & RATING_NOUNS and len(words(cell)) < 3), None
        )
        fide_id = next((at for at, cell in enumerate(header) if "".join(words(cell)) == "fideid"), None)
        players = [
            Row(line, row[name], "" if rating is None else row[rating], "" if fide_id is None else row[fide_id])
            for line, row in found
        ]
        if swiss:
            return read_swiss(table, players, [row for _, row in found], grid)
        if named is not None and not numbered_columns(header):
            place = {header[at].casefold(): at for at in grid}
            grid = [place.get(player.name.casefold(), at) for player, at in zip(players, grid, strict=False)]
        return read_square(table, players[: len(grid)], [[row[at] for at in grid] for _, row in found])
    return None


def numbered_columns(header: list[str]) -> list[int]:
    grid: list[int] = []
    for at, cell in enumerate(header):
        if (found := NUMBERED.fullmatch(cell.lower())) and int(found[1]) == len(grid) + 1:
            grid.append(at)
    return grid if len(grid) > 1 else []


def name_column(header: list[str], rows: list[list[str]], end: int) -> int | None:
    titled = [at for at in range(end) if set(words(header[at])) & NAME_WORDS]
    lengths = {
        at: sum(len(row[at]) for row in rows if re.search(r"[^\W\d]", row[at])) for at in titled[:1] or range(end)
    }
    return max(filter(lengths.get, lengths), key=lengths.__getitem__, default=None)


def is_square(rows: list[tuple[int, list[str]]], grid: list[int]) -> bool:
    """As many players as columns, and on the diagonal nothing but a filler. Rows below the grid hold no results."""
    diagonal = {row[at] for (_, row), at in zip(rows, grid, strict=False)}
    extra = [
        row
        for _, row in rows[len(grid) :]
        if any(row[at] for at in grid) and not any(cell.lower().startswith("total") for cell in row)
    ]
    return (
        len(rows) >= len(grid)
        and not extra
        and (
            len(diagonal) == 1
            or not re.search(r"[\d½]", "".join(diagonal))
            or (len(grid) > 2 and all(len(set(row[at] for at in grid) & {"", "X", "x", "*", "-"}) for _, row in rows))
        )
    )


def read_square(table: Table, players: list[Row], grid: list[list[str]]) -> Table:
    def results(row: int, column: int) -> list[Result]:
        cell = grid[row][column]
        parts = (
            re.sub(r"\s*([-:–/])\s*(?=[\d½])(?<=\S)", r"\1", cell).split()
            if re.search(r"\d\s*[-:–]\s*\d", cell)
            else cell.split()
        )
        if re.fullmatch("[01½=]{2,}", cell) and re.search("[½=]|^0", cell):
            parts = list(cell)
        try:
            return [read_result(part) for part in parts if part not in (".", "*")]
        except InputError as error:
            raise InputError(f"{table.label}, line {players[row].line}: {error}") from None

    games: list[tuple[int, int | None, str, int]] = []
    for row in range(len(players)):
        for column in range(row + 1, len(players)):
            upper, lower = results(row, column), [mirrored(result) for result in results(column, row)]
            if upper and lower and [(r.score, r.margin) for r in upper] != [(r.score, r.margin) for r in lower]:
                if {grid[row][column], grid[column][row]} != {"0"}:
                    raise disagreement(table.label, players[row], grid[row][column], players[column], grid[column][row])
                upper = [Result(None, None, "forfeit")]
            games += [(row, column, spelled(result), 1) for result in upper or lower]
    rows = dict(enumerate(players, 1))
    games = [(row + 1, (column or 0) + 1, result, turn) for row, column, result, turn in games]
    return pairings_table(table.label, rows, games, lambda: f"a crosstable, {table.describe()}", coloured=False)


def mirrored(result: Result) -> Result:
    return result if result.score is None else replace(result, score=1 - result.score)


def spelled(result: Result) -> str:
    if result.score is None:
        return "forfeit" if result.unplayed != "no result" else "*"
    if result.margin:
        return f"{result.margin:g}-0" if result.score else f"0-{result.margin:g}"
    return str(result.score)


def read_swiss(table: Table, players: list[Row], rows: list[list[str]], grid: list[int]) -> Table:
    # Where cells read 12w1, "+" and "-" are forfeits and "-1" is a bye. Elsewhere "-1" is a loss to player 1.
    coloured = any(SWISS_CELLS[0].fullmatch(row[at].lower()) for row in rows for at in grid)
    forms, played = (SWISS_CELLS[:1], PLAYED) if coloured else (SWISS_CELLS[1:], PLAYED | {"+": "1", "-": "0"})
    for player, row in zip(players, rows, strict=True):
        for turn, at in enumerate(grid, 1):
            cell = row[at].lower()
            found = next(filter(None, (form.fullmatch(cell) for form in forms)), None)
            if found and int(found["opponent"]):
                result = "forfeit" if found["colour"] == "f" else played.get(found["result"], "forfeit")
                player.rounds[turn] = Entry(row[at], int(found["opponent"]), result, found["colour"] in ("b", "s"))
            elif BYE_WITH_POINTS.fullmatch(cell) or (found and found["result"] not in "0lf-"):
                player.rounds[turn] = Entry(row[at], None, "bye")
            elif not found and not ABSENT.fullmatch(cell):
                raise InputError(
                    f"{table.label}, line {player.line}: {quoted(row[at])} in round {turn} is not like 12w1 or W12."
                )
    # Opponents go by a column of numbers or by place in the table. Only under the right one do all cells mirror.
    columns = [[row[at].rstrip(".") for row in rows] for at in range(grid[0])]
    numberings = [
        list(map(int, column)) for column in columns if all(re.fullmatch("[0-9]{1,5}", cell) for cell in column)
    ]
    faults = []
    for numbers in [*(numbers for numbers in numberings if len(set(numbers)) == len(rows)), range(1, len(rows) + 1)]:
        numbered = dict(zip(numbers, players, strict=True))
        try:
            games = sorted(swiss_games(table.label, numbered), key=lambda game: game[3])
        except InputError as fault:
            faults.append(fault)
            continue
        has_colours = any(entry.black for player in players for entry in player.rounds.values())
        return pairings_table(
            table.label, numbered, games, lambda: f"a Swiss crosstable, {table.describe()}", coloured=has_colours
        )
    raise faults[0]
