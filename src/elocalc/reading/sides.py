"""Who played in each row: two players, two teams, or one of a game's many players."""

import re

import numpy as np
import polars as pl

from elocalc.reading import limits, names, scoring
from elocalc.reading.games import NOBODY, Games, Seats
from elocalc.reading.names import Players
from elocalc.reading.order import filled_down
from elocalc.reading.outcomes import read_outcome, read_points, tidy
from elocalc.reading.seating import seat
from elocalc.reading.sheet import BAD, IGNORED, SKIPPED, Sheet
from elocalc.reading.teams import Split
from elocalc.reading.vocabulary import Array, Vocabulary
from elocalc.rules.errors import quoted

TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt|average):?")
REMARK = re.compile(r"#.*|//.*|```.*|[-=_:+ ]{3,}")
LAST = 1e15  # The place of those who did not finish.


def drop_furniture(sheet: Sheet, roles: list[str], odd: Array) -> None:
    """Among the `odd` rows: empty ones, repeated headers, remarks and totals, which are not counted."""
    cells = [codes for role in roles for codes in sheet.codes[role]]
    told = [sheet.codes[role][0] for role in ("result", "a_score", "b_score", "place", "points") if role in sheet.codes]
    rows = np.flatnonzero(odd)
    filled = np.sum([codes[rows] != 0 for codes in cells], axis=0)
    furniture = np.zeros(sheet.size, bool)
    furniture[rows] = (filled == 0) & ~np.any([codes[rows] != 0 for codes in told], axis=0)
    last = sheet.size - 1 - int(furniture[::-1].argmin())
    headings = [tidy(sheet.layout.heading(column)) for role in roles for column in sheet.roles[role]]
    seen: dict[tuple[int, ...], list[str]] = {}
    for row in rows[~furniture[rows]].tolist():
        key = tuple(int(codes[row]) for codes in cells)
        if key not in seen:
            seen[key] = [
                tidy(sheet.text(role, row, at)).lstrip("\ufeff")
                for role in roles
                for at in range(len(sheet.codes[role]))
            ]
        texts = [text for text in seen[key] if text]
        is_total = (
            row == last and len(told) > 1
            if not texts
            else all(
                TOTAL.fullmatch(text)
                or (REMARK.fullmatch(text) and (len(texts) > 1 or not any(codes[row] for codes in told)))
                for text in texts
            )
        )
        furniture[row] = seen[key] == headings or is_total or (not texts and is_bare(sheet, row, row == last))
    sheet.drop(furniture, IGNORED)


def is_bare(sheet: Sheet, row: int, is_last: bool) -> bool:
    """Whether a row with no names holds only spaces, or is the last and holds a sum."""
    texts = [
        sheet.text(role, row) for role in ("result", "a_score", "b_score", "place", "points") if role in sheet.codes
    ]
    return all(not text or TOTAL.fullmatch(tidy(text)) or (is_last and not read_outcome(text, {})) for text in texts)


def drop_nobodies(
    sheet: Sheet, fault: Array, roles: list[str], code: Array, clash: Array | None, players: Players
) -> None:
    """`fault` is a negative reason why a name is nobody's, or one more than a player who is on both sides."""

    def missing(row: int) -> str:
        present = [
            text for role in roles for at in range(len(sheet.codes[role])) if (text := sheet.text(role, row, at))
        ]
        return (
            "a name is missing" + (f" beside {quoted(present[0])}." if present else ".") + " Add it, or clear the row."
        )

    sheet.drop(fault == names.BYE, SKIPPED, "bye")
    scoring.drop_unplayed(sheet, code)
    sheet.drop(fault == names.UNKNOWN, SKIPPED, "unknown player")
    sheet.drop(fault == names.MISSING, BAD, missing)
    sheet.drop(fault == names.TOO_LONG, BAD, f"a name has over {limits.NAME_LETTERS:,} letters. Shorten it.")
    sheet.drop(
        fault > 0, BAD, lambda row: f"{quoted(players.names[int(fault[row]) - 1])} is on both sides. Correct one name."
    )
    scoring.drop_unread(sheet, code, clash)


def header_cells(sheet: Sheet, role: str) -> list[int]:
    """The distinct cells that repeat the heading of `role`."""
    return (
        sheet.vocabulary[role].values.is_in([sheet.heading(role), "\ufeff" + sheet.heading(role)]).arg_true().to_list()
        if sheet.layout.header
        else []
    )


def two_sides(sheet: Sheet, players: Players, split: Split | None, needs_margin: bool) -> Games:
    roles = ["winner", "loser"] if "winner" in sheet.roles else ["a", "b"]
    first, second = (sheet.codes[role] for role in roles)
    code, margin, clash = scoring.read_scores(sheet, needs_margin)
    columns = {} if margin is None else {"margin": margin}
    if split or len(first) + len(second) > 2:
        seats, fault = seat_teams(first, second, players, split, code)
        games = Games(NOBODY, NOBODY, code, columns, seats)
        sheet.drop(np.diff(seats.starts) > limits.PLAYERS_IN_A_GAME, BAD, TOO_MANY)
        odd = (fault != 0) | (code > scoring.WIN)
    else:
        # Where every cell is its own player, as in any clean file, the cells' numbers serve as they are.
        same = (players.of_cell[1:] == np.arange(1, len(players.of_cell))).all() and first[0].all() and second[0].all()
        a, b = (first[0], second[0]) if same else (players.of_cell.take(first[0]), players.of_cell.take(second[0]))
        games = Games(a, b, code, columns)
        odd = (a == b) | (code > scoring.WIN) if same else (a == b) | (code > scoring.WIN) | (a < 0) | (b < 0)
        rows, fault = np.flatnonzero(odd), np.zeros(sheet.size, np.int32)
        fault[rows] = np.where(a[rows] == b[rows], a[rows] + 1, 0)
        fault[rows] = np.where(np.minimum(a[rows], b[rows]) < 0, np.minimum(a[rows], b[rows]), fault[rows])
    for cell in header_cells(sheet, roles[1]):
        odd |= second[0] == cell
    if odd.any() or (clash is not None and clash.any()):
        drop_furniture(
            sheet, roles, odd & ((fault < 0) | (code > scoring.BLANK) | (roles[0] == "winner")) | (fault > 0)
        )
        drop_nobodies(sheet, fault, roles, code, clash, players)
    if margin is not None:
        sheet.drop(
            np.isnan(margin), BAD, "these rules use the margin, and this row has no score. Give one, such as 3-1."
        )
    return games


TOO_MANY = f"a game may have up to {limits.PLAYERS_IN_A_GAME:,} players. Check which rows belong to it."


def members_of(players: Players, split: Split | None) -> tuple[Array, Array]:
    """The players of cell c are `members[bounds[c] : bounds[c + 1]]`."""
    if split:
        return split.bounds, players.of_cell[split.parts]
    return np.arange(len(players.of_cell) + 1), players.of_cell


def seat_teams(
    first: list[Array], second: list[Array], players: Players, split: Split | None, code: Array
) -> tuple[Seats, Array]:
    bounds, members = members_of(players, split)
    sizes = np.diff(bounds)
    blank = (sizes == 1) & (members[bounds[:-1]] == names.MISSING)
    members = np.delete(members, bounds[:-1][blank])
    sizes[blank] = 0
    bounds = np.concatenate([[0], np.cumsum(sizes)])
    cells = np.column_stack(first + second)
    room = int(sum(sizes.take(codes).sum() for codes in first + second)) if split else cells.size
    starts, fault = np.zeros(len(code) + 1, np.int64), np.zeros(len(code), np.int32)
    player, side = np.empty(room, np.int32), np.empty(room, np.int16)
    seat(
        cells.ravel().data,
        cells.shape[1],
        len(first),
        bounds.data,
        members.data,
        len(players.names),
        starts.data,
        player.data,
        side.data,
        fault.data,
    )
    gaps = [sum(blank.take(codes).view(np.int8) for codes in own) for own in (first, second)]
    # A team-mate who is blank on one side only was forgotten. Blank on both, the game was a smaller one.
    uneven = (gaps[0] != gaps[1]) & (len(first) - gaps[0] != len(second) - gaps[1])
    fault[(uneven | (gaps[0] == len(first)) | (gaps[1] == len(second))) & (fault >= 0)] = names.MISSING
    player, side = player[: starts[-1]], side[: starts[-1]]
    score = np.repeat(code, np.diff(starts))
    return Seats(starts, player, side, np.where(side, score, 2 - score).astype(np.float64)), fault


def read_place(text: str, role: str) -> float | None:
    """Lower is better. Infinity is no result, and None is not a place."""
    text = tidy(text)
    if text in ("dnf", "dq", "dsq", "ret", "out"):
        return LAST
    found = read_points(re.sub(r"^[=t#] ?(?=\d)|(?<=\d) ?(st|nd|rd|th)?[=.]?$", "", text))
    if isinstance(found, float):
        return found if role == "place" else -found
    if (
        found is None
        and role == "points"
        and (result := read_outcome(text, {"yes": 1.0, "no": 0.0}))
        and result.score is not None
    ):
        return -result.score
    return np.inf if found or text == "dns" else None


def many_sides(sheet: Sheet, players: Players, split: Split | None, when: Array | None) -> tuple[Games, Array]:
    """Games from one row for each player, and the first row of each game."""
    role = "place" if "place" in sheet.roles else "points"
    place = sheet.read(role, lambda text: read_place(text, role))
    bounds, members = members_of(players, split)
    cells = sheet.codes["player"][0]
    fault = np.minimum(np.minimum.reduceat(members, bounds[:-1]), 0).take(cells)
    drop_furniture(sheet, ["player"], (fault < 0) | np.isnan(place))
    # The rows of a game may give its name or number once, or start again from 1 each day.
    keys = {f"game{at}": game_key(sheet, at) for at in range(len(sheet.codes["game"]))}
    keys |= {} if when is None else {"when": when // 86_400_000_000}
    keys |= {"ladder": sheet.codes["ladder"][0]} if "ladder" in sheet.codes else {}
    rows = np.flatnonzero(sheet.kept())
    frame = pl.DataFrame(keys).with_row_index("row")[rows]
    first = np.full(sheet.size, -1, np.int64)
    first[rows] = frame.select(pl.col("row").min().over(list(keys))).to_series().to_numpy()

    def in_games_of(mask: Array) -> Array:
        marked = np.zeros(sheet.size + 1, bool)
        marked[first[mask & (first >= 0)]] = True
        return marked[first]

    def drop_games(mask: Array, kind: str, reason: object) -> None:
        """A game is left out whole, and counted once."""
        if (mask := mask & sheet.kept()).any():
            culprits = np.zeros(sheet.size, bool)
            culprits[np.flatnonzero(mask)[np.unique(first[mask], return_index=True)[1]]] = True
            sheet.drop(culprits, kind, reason)  # type: ignore[arg-type]
            sheet.drop(in_games_of(mask), IGNORED)

    unplaced = np.isinf(place)
    if unplaced.any():
        sheet.drop(sheet.read(role, lambda text: tidy(text) == "dns", bool), IGNORED)
        drop_games(unplaced & ~in_games_of(~unplaced), SKIPPED, "no result")
    drop_games(fault == names.BYE, SKIPPED, "bye")
    drop_games(fault == names.UNKNOWN, SKIPPED, "unknown player")
    drop_games(fault < 0, BAD, "a name is missing, or far too long. Correct it, or clear the row.")
    drop_games(
        ~np.isfinite(place),
        BAD,
        lambda row: f"{quoted(sheet.text(role, row))} is not a number. Give every player's {role}.",
    )
    drop_games(np.bincount(first + 1)[first + 1] > limits.PLAYERS_IN_A_GAME, BAD, TOO_MANY)

    side = np.arange(sheet.size)
    if "team" in sheet.codes:
        team = game_key(sheet, 0, "team")
        shared = pl.DataFrame({"game": first, "team": team, "row": side}).select(
            pl.col("row").min().over("game", "team")
        )
        side = np.where(team != 0, shared.to_series().to_numpy(), side)
        drop_games(
            place != place[side],
            BAD,
            lambda row: (
                f"team-mates differ in {role}. Give each member the team's, or ignore teams with --columns team="
            ),
        )
    drop_games(np.bincount(first + 1, side == np.arange(sheet.size))[first + 1] < 2, SKIPPED, "no opponent")

    def seating() -> tuple[Array, Array]:
        rows = np.flatnonzero(sheet.kept())
        if (np.diff(key := first[rows] * sheet.size + side[rows]) < 0).any():
            rows = rows[np.argsort(key, kind="stable")]
        sizes = np.diff(bounds).take(cells[rows])
        places = np.repeat(bounds[cells[rows]] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        return np.repeat(rows, sizes), members[places]

    rows, player = seating()
    again = ~pl.Series(first[rows] * len(players.names) + player).is_first_distinct().to_numpy()
    if again.any():
        twice = np.zeros(sheet.size, bool)
        twice[rows[again]] = True
        drop_games(
            twice,
            BAD,
            lambda row: f"{quoted(sheet.text('player', row))} is in this game twice. Give each game its own number.",
        )
        rows, player = seating()
    starts = np.append(np.flatnonzero(np.diff(first[rows], prepend=-1)), len(rows))
    sides = np.cumsum(np.diff(side[rows], prepend=-1) != 0)
    sides = (sides - np.repeat(sides[starts[:-1]], np.diff(starts))).astype(np.int16)
    games = Games(NOBODY, NOBODY, np.zeros(len(starts) - 1, np.uint8), {}, Seats(starts, player, sides, place[rows]))
    return games, first[rows[starts[:-1]]]


def game_key(sheet: Sheet, column: int, role: str = "game") -> Array:
    key = Vocabulary().number(names.tidied(sheet.vocabulary[role].values)[1]).take(sheet.codes[role][column])
    return filled_down(key, key != 0) if role == "game" else key
