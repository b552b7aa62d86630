"""Both sides of each threshold and edition date. Expected values are read from FIDE's tables."""

import pytest

from elocalc import Event, Fide, FideBlitz, FideRapid, InputError, fide_k


def test_the_table_is_used_and_not_the_formula():
    rated = Fide(k=40).rate(1922, [(1798, 1), (1801, 0), (1897, 1)])
    assert (rated.expected, rated.change, rated.after) == (1.86, 5.6, 1928)


@pytest.mark.parametrize(
    ("system", "on", "rating", "opponents", "expected"),
    [
        (Fide, None, 2000, [1609, 1608, 1500], [0.91, 0.92, 0.92]),
        (Fide, "2021-12-31", 2400, [1900, 1800], [0.92, 0.92]),
        (Fide, "2022-01-01", 2400, [1900, 1800], [0.96, 0.92]),
        (Fide, "2024-02-29", 2400, [1800, 1800], [0.92, 0.98]),
        (Fide, "2024-02-29", 1800, [2400, 2300], [0.08, 0.08]),
        (Fide, "2024-03-01", 2400, [1900, 1800], [0.92, 0.92]),
        (Fide, "2025-09-30", 2700, [2200], [0.92]),
        (Fide, "2025-10-01", 2700, [2200, 1965, 1964], [0.96, 0.99, 1]),
        (Fide, None, 2649, [2150], [0.92]),
        (Fide, None, 2650, [2150], [0.96]),
        (Fide, None, 2200, [2700], [0.08]),
        (FideRapid, None, 2700, [2200, 2101, 2100], [0.92, 0.92, None]),
        (FideBlitz, None, 2000, [2600, 2601], [0.08, None]),
        (FideBlitz, "2024-11-30", 2700, [2100], [0.92]),
        (FideBlitz, "2024-12-01", 2700, [2100], [None]),
        (FideRapid, "2021-12-31", 2400, [1900, 1500], [0.96, 0.99]),
        (FideRapid, "2022-01-01", 2400, [1900, 1500], [0.92, 0.92]),
    ],
)
def test_the_gap_that_counts(system, on, rating, opponents, expected):
    rated = system(on=on).rate(rating, [(opponent, 1) for opponent in opponents])
    assert [game.expected for game in rated.games] == expected


def test_the_exemption_changes_what_a_win_is_worth():
    assert [Fide(k=10).rate(rating, [(rating - 500, 1)]).change for rating in (2600, 2700)] == [0.8, 0.4]


@pytest.mark.parametrize(("k", "games", "used"), [(40, 17, 40), (40, 18, 38), (20, 35, 20), (20, 36, 19), (10, 71, 9)])
def test_k_times_games_is_at_most_700(k, games, used):
    assert Fide(k=k).rate(2000, [(2000, 1)] * games).k == used
    assert Fide(k=k, other_games=games - 1).rate(2000, [(2000, 1)]).k == used


@pytest.mark.parametrize(
    ("rules", "rating", "k"),
    [
        (Fide(), 2399, 20),
        (Fide(), 2400, 10),
        (FideRapid(on="2022-09-30"), 2400, 20),
        (FideRapid(on="2022-10-01"), 2400, 10),
    ],
)
def test_a_missing_k_is_assumed_and_said(rules, rating, k):
    rated = rules.rate(rating, [(2400, 1)])
    assert rated.k == k
    assert f"K {k}" in rated.assumed


@pytest.mark.parametrize(
    ("games", "born", "peak", "k"),
    [
        *[(29, 1980, 1800, 40), (30, 1980, 1800, 20), (99, 2008, 2299, 40), (99, 2007, 2299, 20)],
        *[(99, 2012, 2300, 20), (99, 1980, 2399, 20), (10, 2012, 2400, 10)],
    ],
)
def test_which_k(games, born, peak, k):
    assert fide_k(games, 2026, born, peak)[0] == k


@pytest.mark.parametrize(("on", "after"), [("2018-07-31", 1998), ("2018-08-01", 1997)])
def test_a_loss_of_two_and_a_half_rounds_by_edition(on, after):
    assert Fide(k=10, on=on).rate(2000, [(2190, 0)]).after == after


def test_a_month_is_rounded_once():
    small_gain = Event([(2028, 0.5)])  # 10 × (0.5 - 0.46)
    assert Fide(k=10).rate_month(2000, [small_gain]).after == 2000
    assert Fide(k=10).rate_month(2000, [small_gain, small_gain]).after == 2001


def test_unrated_opponents_and_unplayed_games_do_not_count():
    rated = Fide().rate(2000, [(2000, 1), (2000, 1), ("unrated", 1), (2000, "+/-"), (2000, "0-0"), (None, "bye")])
    assert (rated.change, rated.score, rated.performance) == (20, 2, 2800)


@pytest.mark.parametrize(
    ("on", "rating", "after"), [(None, 1410, 1400), (None, 1409, None), ("2024-02-29", 1409, 1399)]
)
def test_dropping_under_the_floor(on, rating, after):
    assert Fide(on=on).rate(rating, [(rating, 0)]).after == after


@pytest.mark.parametrize(
    ("on", "games", "after"),
    [
        (None, [(1800, 0.5)] * 4, None),
        (None, [(1800, 0.5)] * 5, 1800),
        (None, [(1800, 0)] * 5, None),
        (None, [(2300, 1)] * 5, 2200),
        (None, [(1400, 0)] * 4 + [(1400, 0.5)], None),  # 1514 - 230
        ("2024-03-01", [(1800, 1)] * 5, 2109),  # 6 of 7 is 86%
        ("2024-02-29", [(1800, 1)] * 5, 1900),
    ],
)
def test_first_rating(on, games, after):
    assert Fide(on=on).rate("unrated", games).after == after


def test_only_a_first_event_without_points_is_disregarded():
    blank, level = Event([(1800, 0)] * 3), Event([(1800, 0.5)] * 5)
    assert Fide().rate_month("unrated", [blank, level]).after == 1800
    assert Fide().rate_month("unrated", [level, blank]).after == 1690  # 3½ of 10


def test_what_lies_outside_the_rules_is_refused():
    assert Fide(on="2017-01-01").rate(1000, [(1000, 1)]).after == 1010
    assert Fide().rate(1400, [(1399, 1)]).notes
    for on, rating in (("2016-12-31", 1500), (None, 1399), ("2020-01-01", 999), (None, 1500.5), (None, 3501)):
        with pytest.raises(InputError):
            Fide(on=on).rate(rating, [(1500, 1)])
