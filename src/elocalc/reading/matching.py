"""Gives columns their roles by their headings. Where two readings are as likely, it gives none."""

import math
from collections.abc import Callable

from elocalc.reading.dates import BAD, is_date, read_time
from elocalc.reading.headers import NAME_NOUNS, NOUNS, PAIRS, compact, pair_of, sided, singles, words
from elocalc.reading.order import round_rank
from elocalc.reading.outcomes import VENUES, read_flag, read_points, tidy
from elocalc.reading.roles import FOR_ALL_RULES, FOR_SOME_RULES, ONE_ROW_EACH, OUTCOMES, SIDES, Roles, is_whole
from elocalc.reading.sample import Sample

# These headings have other meanings too, so the cells must bear them out.
TESTS: dict[str, Callable[[str], bool]] = {
    "date": is_date,
    "time": lambda cell: read_time(cell) != BAD,
    "round": lambda cell: not math.isnan(round_rank(tidy(cell))),  # Not the stage of a video game.
    "venue": lambda cell: tidy(cell) in VENUES,
    "draw": lambda cell: read_flag(cell) is not None or tidy(cell) == "draw",
    "weight": lambda cell: isinstance(weight := read_points(cell), float) and weight <= 10,  # Not a boxer's.
}
ONLY_BESIDE = {"draw": "winner", "time": "date"}
MORE_PLAYERS = {"player3", "p3", "team3", "playerc", "third"}
DATE_WORDS = {"datum", "fecha"}
OTHER_DATES = {"birth", "added", "updated", "modified", "entered"}


class Matcher:
    """`chosen` has the columns that the user named."""

    def __init__(self, sample: Sample, chosen: Roles) -> None:
        self.sample, self.chosen = sample, chosen
        self.header = [heading if at not in used(chosen) else "" for at, heading in enumerate(sample.header)]
        self.sided = [found for at, heading in enumerate(self.header) if heading and (found := sided(at, heading))]

    def match(self) -> Roles | None:
        roles = None if self.chosen.keys() & ONE_ROW_EACH else self.two_sides()
        if roles is None and not self.chosen.keys() & SIDES:
            roles = self.one_row_each()
        if roles is None or not is_whole(roles):
            return None
        for role in (*FOR_ALL_RULES, *FOR_SOME_RULES):
            if role not in roles and (role not in ONLY_BESIDE or roles.get(ONLY_BESIDE[role])):
                roles[role] = self.columns_for(role, roles)[:1]
        return {role: columns for role, columns in roles.items() if columns}

    def columns_for(self, role: str, roles: Roles) -> list[int]:
        """The likeliest first. A column that is blank in the first rows may be filled further down."""
        free = [at for at in singles(role, self.header) if at not in used(roles)]
        fitting = [at for at in free if role not in TESTS or self.sample.mostly(at, TESTS[role])]
        blank = [at for at in free if self.sample.is_blank(at)]
        return fitting or (self.other_dates(roles) if role == "date" else []) or blank

    def other_dates(self, roles: Roles) -> list[int]:
        """Date or Match date is one whatever it holds. Any other with "date" among its words must be the only such."""
        called = [at for at, heading in enumerate(self.header) if "date" in words(heading) and at not in used(roles)]
        plain = [at for at in singles("date", self.header) if at in called or compact(self.header[at]) in DATE_WORDS]
        called = [at for at in called if not OTHER_DATES & set(words(self.header[at]))]
        return plain or [at for at in called if len(called) == 1 and self.sample.mostly(at, is_date)]

    def one_row_each(self) -> Roles | None:
        roles = dict(self.chosen)
        for role in ONE_ROW_EACH:
            placed = role in ("place", "points") and (roles.get("place") or roles.get("points"))
            if role not in roles and not placed:
                roles[role] = [at for at in singles(role, self.header) if at not in used(roles)][:1]
        games = [row[column] for row in self.sample.rows for column in roles["game"]]
        return roles if "game" in self.chosen or not self.sample.rows or len(set(games)) < len(games) else None

    def two_sides(self) -> Roles | None:
        chosen = self.chosen
        if chosen.get("winner") and chosen.get("loser"):
            return self.with_outcome(chosen, "winner")
        if chosen.get("a") and chosen.get("b"):
            mark = sided(0, self.sample.header[chosen["a"][0]])
            return self.with_outcome(chosen, mark.pair if mark and not mark.side else "")
        if "winner" in chosen and not any(column.pair == "winner" and column.side for column in self.sided):
            chosen = {"result" if role == "winner" else role: columns for role, columns in chosen.items()}
        readings = []
        for pair in PAIRS:
            sides = dict(zip(SIDES[2:] if pair == "winner" else SIDES[:2], self.side_columns(pair), strict=True))
            roles = sides | chosen
            if all(roles[side] for side in sides) and is_whole(roles := self.with_outcome(roles, pair)):
                # Names are likelier than numbers, and sides with a result say more than a winner and a loser.
                readings.append(((self.sample.is_numeric(next(iter(roles.values()))[0]), pair == "winner"), roles))
        readings.sort(key=lambda reading: reading[0])
        if not readings or (len(readings) > 1 and readings[0][0] == readings[1][0]):
            return None
        roles = readings[0][1]
        spare = [heading for at, heading in enumerate(self.header) if at not in used(roles)]
        if any(compact(heading) in MORE_PLAYERS or {"partner", "teammate"} & set(words(heading)) for heading in spare):
            return None
        return roles

    def of_side(self, pair: str, side: int, kind: str) -> list[int]:
        return [each.column for each in self.sided if (each.pair, each.side, each.kind) == (pair, side, kind)]

    def side_columns(self, pair: str) -> list[list[int]]:
        sides = []
        for side in (0, 1):
            names, members = self.of_side(pair, side, "name"), self.of_side(pair, side, "member")
            if len(names) > 1 and pair != "ground":  # White, and White's team.
                names = [each.column for each in self.sided if each.column in names and not each.is_group]
            if names and not self.sample.is_numeric(names[0]) and any(map(self.sample.is_numeric, members)):
                members = []  # Beside Winner, W1 and W2 are the games won in each set.
            unclear = len(names) > 1 or (names and len(members) > 1)
            sides.append([] if unclear else names + members or self.of_side(pair, side, "id")[:1])
        plain = [at for at, heading in enumerate(self.header) if words(heading) and set(words(heading)) <= NAME_NOUNS]
        if pair == "own" and not sides[0] and len(plain) == 1:  # Player, Opponent
            sides[0] = plain
        if pair == "own" and not any(sides) and self.are_twins(plain):  # Team, Team
            sides = [plain[:1], plain[1:]]
        return sides

    def are_twins(self, columns: list[int]) -> bool:
        return len(columns) == 2 and words(self.header[columns[0]]) == words(self.header[columns[1]])

    def both_sides(self, pair: str, kind: str) -> list[int]:
        """A column of `kind` for each side, the two under the same noun."""
        own = [each for each in self.sided if (each.pair, each.kind) == (pair, kind)]
        twins = [(x, y) for x in own for y in own if (x.side, y.side) == (0, 1) and x.noun == y.noun]
        twins.sort(key=lambda twin: twin[0].noun not in ("score", "goals"))
        return [each.column for twin in twins[:1] for each in twin]

    def points_columns(self, pair: str, a: int, b: int) -> list[int]:
        for each in [pair] if pair == "winner" else [pair, "number", "letter", "ground"]:
            if found := self.both_sides(each, "score"):
                return found
        bare = [at for at, heading in enumerate(self.header) if compact(heading) in NOUNS["score"]]
        if self.are_twins(bare):  # Team, Score, Team, Score
            return bare if a < b else bare[::-1]
        theirs = [each for each in self.sided if (each.pair, each.side, each.kind) == ("own", 1, "score")]
        twins = [[at, each.column] for each in theirs for at in bare if compact(self.header[at]) == each.noun]
        return twins[0] if twins and pair == "own" else []  # Score, Opponent's score

    def with_outcome(self, roles: Roles, pair: str) -> Roles:
        """Adds the columns that say who won, and each side's rating and FIDE id."""
        sides = SIDES[2:] if pair == "winner" else SIDES[:2]
        a, b = (roles[side][0] for side in sides)
        found = {side: roles[side] for side in sides}
        if not roles.keys() & OUTCOMES:
            points = self.points_columns(pair, a, b)
            cells = singles("result", self.header) + self.of_side(pair, 0, "result")
            cells += [] if points else self.of_side(pair, 0, "score")  # White won
            cells = [at for at in cells if at not in (*used(found), *points)]
            telling = [at for at in cells if pair == "winner" or self.sample.tells_result(at, a, b)]
            if points and telling and pair != "winner":
                points = points if self.sample.bears_out(self.sample.scores(telling[0], a, b), points) else []
            elif points and pair == "winner" and not self.sample.one_side_leads(points):
                points = []
            found["result"] = (telling or ([] if points else cells))[:1]
            found |= {"a_score": points[:1], "b_score": points[1:]}
            # Beside a result, a score may still say that the game was a walkover.
            found["score"] = [at for at in cells if [at] != found["result"] and not pair_of(self.header[at])][-1:]
        for kind, role in (("rating", "rating"), ("fide_id", "id")):
            columns = self.both_sides(pair, kind)
            found |= {f"a_{role}": columns[:1], f"b_{role}": columns[1:]}
        return found | roles


def used(roles: Roles) -> set[int]:
    """The column that splits the ladders may have another role too."""
    return {column for role, columns in roles.items() for column in columns if role != "ladder"}
