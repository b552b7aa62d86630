"""What a table's first rows show of each column."""

from collections.abc import Callable

from elocalc.reading.dates import is_date
from elocalc.reading.headers import side_words
from elocalc.reading.outcomes import YES_OR_NO, read_outcome, read_points, tidy
from elocalc.reading.roles import Roles


def are_slips(count: int, rows: int) -> bool:
    """Whether so few of the rows may be mistakes."""
    return count <= max(rows > 3, rows // 10)


class Sample:
    def __init__(self, header: list[str], rows: list[list[str]]) -> None:
        self.header, self.rows = header, [row for row in rows if sum(map(bool, row)) > 1]

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        cells = [row[column] for row in self.rows if row[column]][:50]
        passed = {cell: bool(test(cell)) for cell in set(cells)}
        return 2 * sum(passed[cell] for cell in cells) > len(cells)

    def is_blank(self, column: int) -> bool:
        return not any(row[column] for row in self.rows)

    def is_numeric(self, column: int) -> bool:
        return self.mostly(column, lambda cell: isinstance(read_points(cell), float))

    def scores(self, column: int, a: int, b: int) -> list[float | None]:
        """The first side's score in each row, as far as `column` tells it."""
        cells = {row[column] for row in self.rows}
        sides = YES_OR_NO | side_words(self.header[a], self.header[b], set(map(tidy, cells)))
        read = {cell: result.score if (result := read_outcome(cell, sides)) else None for cell in cells}

        def score(row: list[str]) -> float | None:
            if (cell := row[column]) and read[cell] is None:
                return {tidy(row[a]): 1.0, tidy(row[b]): 0.0}.get(tidy(cell))
            return read[cell]

        return list(map(score, self.rows))

    def tells_result(self, column: int, a: int, b: int) -> bool:
        told = sum(score is not None for score in self.scores(column, a, b))
        return 2 * told > sum(bool(row[column]) for row in self.rows)

    def leads(self, points: list[int]) -> list[float | None]:
        """By how much the first of two columns of points exceeds the second, in each row that has both."""
        pairs = ((read_points(row[points[0]]), read_points(row[points[1]])) for row in self.rows)
        return [own - other if isinstance(own, float) and isinstance(other, float) else None for own, other in pairs]

    def bears_out(self, scores: list[float | None], points: list[int]) -> bool:
        """Whether two columns of points agree with the results. Points in the standings, or at golf, do not."""
        pairs = zip(self.leads(points), scores, strict=True)
        games = [(lead, score - 0.5) for lead, score in pairs if lead is not None and score is not None]
        against = sum(lead != 0 and lead * edge <= 0 for lead, edge in games)
        tie_breaks = sum(lead == 0 and edge != 0 for lead, edge in games)
        return bool(games) and are_slips(against, len(games)) and tie_breaks <= max(3, len(games) // 2)

    def one_side_leads(self, points: list[int]) -> bool:
        """Whether the winner has more points throughout, or fewer. With ranking points it is now one, now the other."""
        leads = list(filter(None, self.leads(points)))
        ahead = sum(lead > 0 for lead in leads)
        return are_slips(min(ahead, len(leads) - ahead), len(leads))

    def by_content(self) -> Roles:
        """Two columns of names, with one of results or two of points, and perhaps one of dates."""
        filled = [at for at in range(min(len(self.header), 30)) if not self.is_blank(at)]
        dates = [at for at in filled if self.mostly(at, lambda cell: len(cell) > 5 and is_date(cell))]
        numbers = [at for at in filled if at not in dates and self.is_numeric(at)]
        results = [at for at in filled if at not in dates and self.mostly(at, lambda cell: read_outcome(cell, {}))]
        names = [at for at in filled if at not in dates + results + numbers]
        if len(names) > 2:  # Players turn up on both sides; an event or a remark does not.
            values = {at: {row[at] for row in self.rows} - {""} for at in names}
            names = [at for at in names if any(values[at] & values[other] for other in names if other != at)]
        if len(names) == 3 and self.tells_result(names[2], names[0], names[1]):
            results = [names.pop()]
        roles = {"a": names[:1], "b": names[1:]} if len(names) == 2 else {}
        if roles:  # A number before the first name is an index or a round.
            numbers = [at for at in numbers if at > names[0]]
            spelled = [at for at in results if at not in numbers and at > names[0]]
            if len(spelled) == 1 or (len(numbers) == 1 and numbers[0] in results):
                roles["result"] = spelled or numbers
            elif len(numbers) == 2 and not self.mostly(numbers[0], lambda cell: len(cell) > 3):
                roles |= {"a_score": numbers[:1], "b_score": numbers[1:]}
        return roles | ({"date": dates} if len(dates) == 1 else {})
