import csv

import pytest

from elocalc import InputError, convert
from elocalc.rules.conversion import SURVEYS


def test_a_published_row_and_a_point_between_two():
    found = convert(1755, "lichess-blitz")["chesscom-blitz"]
    assert (found.rating, found.low, found.high, found.sources) == (1500, 1385, 1615, ("ChessGoals, July 2026",))
    assert convert(550, "Chess.com-blitz")["chesscom-rapid"].rating == (815 + 905) / 2


def test_the_range_covers_sources_that_disagree():
    found = convert(1250, "chesscom-rapid")["uschess"]
    assert found.low < 1120 < 1280 < found.high
    assert len(found.sources) == 2


def test_nothing_is_extrapolated():
    assert convert(500, "chesscom-blitz")["fide"] is None
    assert convert(3000, "chesscom-blitz")["fide"].rating == 2485
    for rating in (499, 3001):
        with pytest.raises(InputError, match="500 to 3000"):
            convert(rating, "chesscom-blitz")


@pytest.mark.parametrize("survey", SURVEYS, ids=lambda survey: survey.name)
def test_the_tables_are_the_published_ones(shared, survey):
    (path,) = (shared / "reference").glob(f"conversion-{survey.name.lower()}*")
    rows = csv.DictReader(path.read_text().splitlines())
    assert survey.rows == tuple(tuple(int(row[pool.replace("-", "_")] or 0) for pool in survey.pools) for row in rows)
