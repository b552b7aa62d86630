"""Which column of a table plays which role. What cannot be told safely is refused, with the option to use."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from elocalc.reading import headers
from elocalc.reading.dates import BAD, is_date, read_time
from elocalc.reading.headers import Sided, side_words, sided, singles, words
from elocalc.reading.outcomes import read_flag, read_outcome, read_points, tidy
from elocalc.reading.request import Request
from elocalc.reading.tables import Table
from elocalc.rules.errors import InputError, quoted

Roles = dict[str, list[int]]
SIDES = ("a", "b", "winner", "loser")
OUTCOMES = ("result", "a_score", "b_score")
ONE_ROW_EACH = ("game", "player", "place", "points", "team")
ALWAYS = ("date", "time", "round", "status", "draw", "a_id", "b_id", "ladder", "event", "identity")
FOR_SOME_RULES = (
    "neutral",
    "venue",
    "season",
    "k",
    "weight",
    "knockout",
    "shootout",
    "handicap",
    "a_rating",
    "b_rating",
)
ROLES = (*SIDES, *OUTCOMES, *ONE_ROW_EACH, *ALWAYS[:7], *FOR_SOME_RULES)
VENUES = {"home": 1.0, "h": 1.0, "away": -1.0, "a": -1.0, "neutral": 0.0, "n": 0.0}
HEADER_WITHIN = 50


@dataclass(frozen=True)
class Layout:
    roles: Roles
    header: list[str]  # Empty if there is none.
    skip: int

    def heading(self, column: int) -> str:
        return (self.header[column] if self.header else "") or str(column + 1)

    def __str__(self) -> str:
        """As --columns takes it."""
        return ",".join(f"{role}={'+'.join(map(self.heading, columns))}" for role, columns in self.roles.items())


class Sample:
    """The rows below a header, to test what a column holds."""

    def __init__(self, header: list[str], rows: list[list[str]]) -> None:
        self.header, self.rows = header, [row for row in rows if sum(map(bool, row)) > 1]

    def mostly(self, column: int, test: object) -> bool:
        assert callable(test)
        cells = [row[column] for row in self.rows if row[column]]
        passed = {cell: bool(test(cell)) for cell in set(cells)}
        return bool(cells) and 2 * sum(map(passed.__getitem__, cells)) > len(cells)

    def is_blank(self, column: int) -> bool:
        return not any(row[column] for row in self.rows)

    def is_numeric(self, column: int) -> bool:
        return self.mostly(column, lambda cell: isinstance(read_points(cell), float))

    def scores(self, column: int, a: int, b: int) -> list[float | None]:
        """The first side's score in each row, as far as `column` tells it."""
        cells = {row[column] for row in self.rows}
        sides = side_words(self.header[a], self.header[b], set(map(tidy, cells)))
        read = {cell: result.score if (result := read_outcome(cell, sides)) else None for cell in cells}
        named = [{tidy(row[a]): 1.0, tidy(row[b]): 0.0, "": None}.get(tidy(row[column])) for row in self.rows]
        return [read[row[column]] if score is None else score for row, score in zip(self.rows, named, strict=True)]

    def tells_result(self, column: int, a: int, b: int) -> bool:
        told = sum(score is not None for score in self.scores(column, a, b))
        return 2 * told > sum(bool(row[column]) for row in self.rows)


def find_layout(table: Table, request: Request) -> Layout | None:
    if table.roles:
        roles = {role: [column] for column, role in enumerate(table.roles)}
        if (request.by and "ladder" not in roles) or request.columns:
            raise InputError(
                f"{table.label} has no columns for {'--columns' if request.columns else '--by'} to choose from."
            )
        return Layout(needed(roles, request), [table.roles[role] for role in roles], 1)
    given = dict(request.columns) | ({"ladder": request.by} if request.by else {})
    tops = range(1 if table.named else min(HEADER_WITHIN, len(table.head)))
    for top in tops:
        header, sample = table.head[top], Sample(table.head[top], table.head[top + 1 :])
        if sum(map(bool, header)) < 2 or (chosen := chosen_columns(given, header)) is None:
            continue
        by_name = any(not column.strip().isdigit() for column in given.values() if column)
        if not (by_name or table.named or any(map(headers.is_heading, header))):
            continue
        roles = complete(chosen, sample)
        if roles and (table.named or not reads_as_game(header, roles)):
            return Layout(needed(roles, request), header, top + 1)
    return None


def find_bare_layout(table: Table, request: Request) -> Layout | None:
    """For a table whose first row is a game, or whose headings say nothing and whose columns are given by number."""
    given = dict(request.columns) | ({"ladder": request.by} if request.by else {})
    width = max((sum(map(bool, row)) for row in table.head), default=0)
    top = next((at for at, row in enumerate(table.head) if sum(map(bool, row)) >= min(3, width)), 0)
    if table.named or width < 2:
        return None
    blank = [""] * len(table.head[0])
    sample = Sample(blank, table.head[top:])
    chosen = chosen_columns(given, blank)
    if chosen is None:
        return None
    roles = {
        role: columns
        for role, columns in (({} if is_whole(chosen) else by_content(sample)) | chosen).items()
        if columns
    }
    if not is_whole(roles):
        return None
    if reads_as_game(table.head[top], roles) or (given and not set(roles) & {*OUTCOMES, "place", "points"}):
        return Layout(needed(roles, request), [], top)
    names = [column for role in (*SIDES, "player") for column in roles.get(role, [])]
    recurs = any(
        row[other] == table.head[top][column] for row in sample.rows[1:] for column in names for other in names
    )
    return Layout(needed(roles, request), [], top + (not recurs)) if is_whole(chosen) or recurs else None


def needed(roles: Roles, request: Request) -> Roles:
    """Without the columns that these rules do not use, so that a fault in one stops nothing."""
    wanted = request.wanted | ({"season"} if "round" in roles and "date" not in roles else set())
    return {role: columns for role, columns in roles.items() if role not in FOR_SOME_RULES or role in wanted}


def is_whole(roles: Roles) -> bool:
    has = {role for role in roles if roles[role]}
    shapes = ("winner loser", "a b result", "a b a_score b_score", "game player place", "game player points")
    return any(set(shape.split()) <= has for shape in shapes)


def reads_as_game(row: list[str], roles: Roles) -> bool:
    numbers = [role for role in ("a_score", "b_score", "place", "points") if role in roles]
    if "result" in roles and not numbers and "a" in roles:
        cell = row[roles["result"][0]]
        named = cell in (row[roles["a"][0]], row[roles["b"][0]])
        return bool(cell) and (
            named
            or (read_outcome(cell, {}) is not None and not headers.is_heading(cell))
            or (not any(map(headers.is_heading, row)) and read_outcome(cell, {}) is not None)
        )
    return bool(numbers) and all(isinstance(read_points(row[roles[role][0]]), float) for role in numbers)


def parse_columns(columns: str | Mapping[str, object] | None) -> dict[str, str]:
    """ROLE=COLUMN,... or the same as a mapping."""
    if isinstance(columns, str):
        pairs = [part.partition("=") for part in re.split(r",(?=\s*\w+\s*=)", columns)]
        if not all(sign for _, sign, _ in pairs):
            raise InputError(
                f"--columns takes ROLE=COLUMN pairs, such as a=White,b=Black,result=3, not {quoted(columns)}."
            )
        columns = {role: column for role, _, column in pairs}
    parsed = {}
    for role, column in (columns or {}).items():
        if role.strip().lower() not in ROLES:
            raise InputError(f"--columns has no role {quoted(role)}. The roles are {', '.join(ROLES)}.")
        parsed[role.strip().lower()] = "+".join(map(str, column)) if isinstance(column, (list, tuple)) else str(column)
    return parsed


def find_column(name: str, header: list[str]) -> int | None:
    name = name.strip()
    for same in (
        name.__eq__,
        lambda heading: tidy(heading) == tidy(name),
        lambda heading: words(heading) == words(name) != (),
    ):
        if name and not name.isdecimal() and (found := [at for at, heading in enumerate(header) if same(heading)]):
            return found[0]
    return int(name) - 1 if name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(header) else None


def chosen_columns(given: Mapping[str, str], header: list[str]) -> Roles | None:
    roles: Roles = {}
    for role, text in given.items():
        parts = text.split("+") if role in (*SIDES, "game") and find_column(text, header) is None else [text]
        found = [find_column(part, header) for part in parts if part.strip()]
        if None in found:
            return None
        roles[role] = [column for column in found if column is not None]
    return roles


def complete(chosen: Roles, sample: Sample) -> Roles | None:
    """The columns that the user chose, and the rest by their headings."""
    taken = {column for role, columns in chosen.items() for column in columns if role != "ladder"}
    header = ["" if at in taken else heading for at, heading in enumerate(sample.header)]
    columns = [found for at, heading in enumerate(header) if heading and (found := sided(at, heading))]
    roles = None if set(chosen) & set(ONE_ROW_EACH) else two_sides(chosen, columns, header, sample)
    if roles is None and not set(chosen) & set(SIDES):
        roles = dict(chosen)
        for role in ONE_ROW_EACH:
            found = [at for at in singles(role, header) if [at] not in roles.values()]
            if found and role not in roles and not (role in ("place", "points") and {"place", "points"} & set(roles)):
                roles[role] = found[:1]
        games = [row[roles["game"][0]] for row in sample.rows] if "game" in roles else []
        if "game" not in chosen and len(set(games)) == len(games):
            return None
    if roles is None or not is_whole(roles):
        return None
    tests = {
        "date": is_date,
        "time": lambda cell: read_time(cell) != BAD,
        "venue": lambda cell: tidy(cell) in VENUES,
        "draw": lambda cell: "winner" in roles and (read_flag(cell) is not None or tidy(cell) == "draw"),
        "round": lambda cell: len(cell) < 40,
    }
    for role in (*ALWAYS[:5], *FOR_SOME_RULES[:-2]):
        used = {column for other, columns in roles.items() for column in columns if other != "ladder"}
        fitting = [
            at
            for at in singles(role, header)
            if at not in used and (role not in tests or sample.mostly(at, tests[role]))
        ]
        if role == "date" and not fitting:  # A column that is called a date is one, whatever it holds.
            called = [
                at for at, heading in enumerate(header) if {"date", "datum"} & set(words(heading)) and at not in used
            ]
            fitting = [
                at
                for at in called
                if words(header[at]) == ("date",)
                or (
                    len(called) == 1
                    and sample.mostly(at, is_date)
                    and not {"birth", "added", "updated"} & set(words(header[at]))
                )
            ]
        if fitting and role not in roles:
            roles[role] = fitting[:1]
    return {role: columns for role, columns in roles.items() if columns}


def two_sides(chosen: Roles, columns: list[Sided], header: list[str], sample: Sample) -> Roles | None:
    if set(chosen) & set(SIDES):
        first, second = ("winner", "loser") if "loser" in chosen else ("a", "b")
        if "winner" in chosen and "loser" not in chosen:  # The winner's name beside the two sides.
            chosen = {"result" if role == "winner" else role: found for role, found in chosen.items()}
        if first in chosen and second in chosen:
            mark = sided(0, sample.header[chosen[first][0]]) if chosen[first] else None
            pair = "winner" if first == "winner" else mark.pair if mark and not mark.side else ""
            return with_outcome(chosen, pair, columns, header, sample) if chosen[first] and chosen[second] else None
    options = []
    for pair in headers.PAIRS:
        if sides := side_columns(pair, columns, header):
            named = dict(zip(("winner", "loser") if pair == "winner" else ("a", "b"), sides, strict=True))
            if is_whole(roles := with_outcome(named | chosen, pair, columns, header, sample)):
                options.append(((sample.is_numeric(sides[0][0]), pair == "winner"), roles))
    options.sort(key=lambda option: option[0])
    if not options or (len(options) > 1 and options[0][0] == options[1][0]):
        return None
    used = {column for found in options[0][1].values() for column in found}
    spare = [words(heading) for at, heading in enumerate(header) if at not in used]
    more = any(
        {"partner", "teammate"} & set(parts)
        or parts in (("player", "3"), ("p", "3"), ("team", "3"), ("player", "c"), ("third",))
        for parts in spare
    )
    return None if more else options[0][1]


def side_columns(pair: str, columns: list[Sided], header: list[str]) -> list[list[int]] | None:
    plain = [at for at, heading in enumerate(header) if words(heading) and set(words(heading)) <= headers.NAME_NOUNS]
    sides = []
    for side in (0, 1):
        own = [column for column in columns if (column.pair, column.side) == (pair, side)]
        names = [column for column in own if column.kind == "name"]
        members = [column.column for column in own if column.kind == "member"]
        if len(names) > 1 and pair != "ground":  # White, and White's team.
            names = [column for column in names if not column.grouped]
        found = [column.column for column in names or [column for column in own if column.kind == "id" and not members]]
        if len(found) > 1 or (found and len(members) > 1):
            return None
        sides.append(found + members)
    if pair == "own" and not sides[0] and len(plain) == 1:
        sides[0] = plain
    if pair == "own" and not any(sides) and len(plain) == 2 and words(header[plain[0]]) == words(header[plain[1]]):
        sides = [plain[:1], plain[1:]]
    return sides if all(sides) else None


def with_outcome(roles: Roles, pair: str, columns: list[Sided], header: list[str], sample: Sample) -> Roles:
    """Adds the columns that say who won, and each side's rating and id."""
    roles = dict(roles)
    a, b = (roles.get(role, roles.get(other))[0] for role, other in (("a", "winner"), ("b", "loser")))  # type: ignore[index]
    stated = bool(set(roles) & set(OUTCOMES))

    def both(kind: str, pairs: list[str]) -> list[int]:
        for each in pairs:
            own = [
                [c.column for c in columns if (c.pair, c.side, c.kind) == (each, side, kind) and c.column not in (a, b)]
                for side in (0, 1)
            ]
            twins = [
                [x, y]
                for x in own[0]
                for y in own[1]
                if set(words(header[x])) - set(headers.MARKERS) == set(words(header[y])) - set(headers.MARKERS)
            ]
            twins.sort(key=lambda twin: not {"score", "goals"} & set(words(header[twin[0]])))
            if twins or all(own):
                return (twins or [[own[0][0], own[1][0]]])[0]
        return []

    for kind, suffix in (("rating", "rating"), ("fide_id", "id")):
        roles = dict(zip((f"a_{suffix}", f"b_{suffix}"), ([at] for at in both(kind, [pair])), strict=False)) | roles
    results = [column.column for column in columns if (column.pair, column.side, column.kind) == (pair, 0, "result")]
    results = [at for at in singles("result", header) + results if at not in (a, b)]
    results += [
        c.column for c in columns if (c.pair, c.side, c.kind) == (pair, 0, "score") and not both("score", [pair])
    ]
    scores = both("score", [pair] if pair == "winner" else [pair, "number", "letter", "ground"])
    telling = results if pair == "winner" else [at for at in results if sample.tells_result(at, a, b)]
    bare = [
        at for at, heading in enumerate(header) if len(words(heading)) == 1 and words(heading)[0] in headers.SCORE_NOUNS
    ]
    if (
        not scores
        and len(bare) == 2
        and words(header[bare[0]]) == words(header[bare[1]])
        and not set(telling) - set(bare)
    ):
        scores = bare if a < b else bare[::-1]
    theirs = [c.column for c in columns if (c.pair, c.side, c.kind) == ("own", 1, "score")]
    if not scores and pair == "own" and theirs:
        scores = [[at, theirs[0]] for at in bare if words(header[at])[0] in words(header[theirs[0]])][0:1] and [
            next(at for at in bare if words(header[at])[0] in words(header[theirs[0]])),
            theirs[0],
        ]
    telling = [at for at in telling if at not in scores]
    if scores and telling and pair != "winner" and contradicts(sample, sample.scores(telling[0], a, b), scores):
        scores = []  # Points in the standings, or a game that the lower score wins.
    if not stated:
        roles |= {"a_score": scores[:1], "b_score": scores[1:]} if scores else {}
        roles |= {"result": (telling or results)[:1]} if telling or (results and not scores) else {}
    return {role: roles[role] for role in sorted(roles, key=lambda role: role not in SIDES)}


def contradicts(sample: Sample, told: list[float | None], scores: list[int]) -> bool:
    points = [[read_points(row[column]) for column in scores] for row in sample.rows]
    signs = [
        (x - y) * (score - 0.5)
        for (x, y), score in zip(points, told, strict=True)
        if isinstance(x, float) and isinstance(y, float) and score is not None
    ]
    return sum(sign < 0 for sign in signs) > max(1, len(signs) // 10) or not any(map(sample.is_numeric, scores))


def by_content(sample: Sample) -> Roles:
    """Two columns of names, with one of results or two of points, and perhaps one of dates."""
    columns = [at for at in range(len(sample.header)) if not sample.is_blank(at)]
    dates = [at for at in columns if sample.mostly(at, lambda cell: len(cell) > 5 and is_date(cell))]
    results = [at for at in columns if at not in dates and sample.mostly(at, lambda cell: read_outcome(cell, {}))]
    numbers = [at for at in columns if at not in dates and sample.is_numeric(at)]
    names = [at for at in columns if at not in dates + results + numbers]
    if len(names) > 2:  # Players turn up on both sides; an event or a remark does not.
        values = {at: {row[at] for row in sample.rows} - {""} for at in names[:20]}
        names = [at for at in values if any(values[at] & values[other] for other in values if other != at)]
    roles = {"date": dates[:1]} if len(dates) == 1 else {}
    if len(names) == 3 and sample.tells_result(names[2], names[0], names[1]):
        results, names = [names[2]], names[:2]
    if len(names) == 2:
        roles = {"a": names[:1], "b": names[1:]} | roles
        numbers = [at for at in numbers if at > names[0]]
        spelled = [at for at in results if at not in numbers and at > names[0]]
        if len(spelled) == 1 or (len(numbers) == 1 and numbers[0] in results):
            roles["result"] = spelled or numbers
        elif len(numbers) == 2 and not spelled and not sample.mostly(numbers[0], lambda cell: len(cell) > 3):
            roles |= {"a_score": numbers[:1], "b_score": numbers[1:]}
    return roles


def refusal(table: Table, request: Request) -> InputError:
    """Why no layout was found, and what to do."""
    header = max(
        table.head[:HEADER_WITHIN],
        key=lambda row: sum(map(headers.is_heading, row)) + min(sum(map(bool, row)), 3),
        default=[],
    )
    shown = ", ".join(quoted(cell) for cell in header[:20] if cell)
    for role, text in {**request.columns, "--by": request.by or ""}.items():
        if not any(chosen_columns({role: text}, row) is not None for row in table.head[:HEADER_WITHIN]):
            return InputError(f"{table.label} has no column {quoted(text)} for {role}. Its columns are {shown}.")
    if not any(map(any, table.head[table.named :])):
        return InputError(f"{table.label} has no games.")
    if (
        len(headers.STANDINGS_WORDS & {"".join(words(cell)) for cell in header}) >= 2
        and len(singles("player", header)) >= 1
        and not any((found := sided(0, cell)) and found.kind == "name" for cell in header)
        and not singles("date", [cell for cell in header if "played" not in cell.lower()])
    ):
        return InputError(
            f"{table.label} looks like a table of standings, not games. Ratings need a row for each game: both players "
            "and the result. To use it as starting ratings, give it to --start."
        )
    guess = Layout(by_content(Sample([""] * len(header), table.head[table.head.index(header) + 1 :])), [], 0)
    example = (
        f"--columns {guess}" if is_whole(guess.roles) else "--columns a=1,b=2,result=3 or --columns winner=1,loser=2"
    )
    return InputError(
        f"{table.label}: cannot tell who played and who won from the columns {shown}. Name them by heading or number, as "
        f"in {example} (teams: winner=1+2,loser=3+4; a row for each player: game=1,player=2,place=3)."
    )
