"""Carrying on from a saved table."""

from datetime import date, timedelta
from pathlib import Path

import pytest
from league_fixtures import simulated, textbook

FORMATS = ["csv", "xlsx", "parquet", "json", "md"]
HEADER = "date,season,home,away,result,surface"
GAMES = [
    (date(2026, 1, 1) + timedelta(day // 2 * 9), 2026 + day // 25, a, b, "3-1" if score else "0-1", "xy"[day % 2])
    for day, (a, b, score) in enumerate(simulated(60, 9)[0])
]
SETTINGS = [
    *(f"--rules {name}" for name in ("glicko", "glicko2", "lichess", "football", "fifa", "nfl", "nba", "egf", "usatt")),
    "--newcomer-k 40 --newcomer-games 9",
    "--by surface",
    "--min-games 13 --active-days 20",
]
# Version 1 of the format, after Ana beat Ben on 5 January and drew with Cy on the 12th. It must always open.
VERSION_1 = Path(__file__).with_name("saved_version_1.csv").read_text()


@pytest.fixture
def halves(league):
    return [
        league.table(f"{name}.csv", HEADER, rows)
        for name, rows in (("all", GAMES), ("a", GAMES[:31]), ("b", GAMES[31:]))
    ]


def assert_same(players, expected):
    assert players == [pytest.approx(player, abs=1e-9) for player in expected]


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("settings", ["", *SETTINGS])
def test_two_halves_give_the_whole(league, halves, suffix, settings):
    whole, first, second = halves
    league.json("rate", first, "--output", f"saved.{suffix}", *settings.split())
    carried = league.json("rate", second, "--start", f"saved.{suffix}", *settings.split())
    assert_same(carried["players"], league.json("rate", whole, *settings.split())["players"])
    assert carried["games"] == 29


@pytest.mark.parametrize("dated", [True, False])
def test_a_file_grown_longer_adds_only_its_new_rows(league, dated):
    def grown(count):
        rows = [game[0 if dated else 2 : 5] for game in GAMES[:count]]
        return league.table("games.csv", "date,season," * dated + "home,away,result", rows)

    league.json("rate", grown(20), "--output", "table.csv")
    added = [
        league.json("rate", grown(count), "--start", "table.csv", "--output", "table.csv") for count in (45, 45, 60)
    ]
    assert [answer["games"] for answer in added] == [25, 0, 15]
    expected = textbook([(a, b, result == "3-1") for _, _, a, b, result, _ in GAMES])
    assert {player["name"]: player["rating"] for player in added[-1]["players"]} == pytest.approx(expected)


def test_the_latest_file_again_adds_nothing_and_an_earlier_one_is_refused(league, halves):
    _, first, second = halves
    league.json("rate", first, "--output", "table.csv")
    league.json("rate", second, "--start", "table.csv", "--output", "table.csv")
    assert league.json("rate", second, "--start", "table.csv")["games"] == 0
    assert "counted twice or out of order" in league.refusal("rate", first, "--start", "table.csv")


@pytest.mark.parametrize("changed", [0, 17, 30])
def test_a_corrected_row_is_refused_even_without_dates(league, changed):
    rows = [list(game[2:5]) for game in GAMES]
    league.json("rate", league.table("games.csv", "a,b,result", rows[:31]), "--output", "table.csv")
    rows[changed][2] = "draw"
    assert "count twice" in league.refusal(
        "rate", league.table("games.csv", "a,b,result", rows), "--start", "table.csv"
    )


def test_one_file_given_twice_is_refused(league, halves):
    assert "twice" in league.refusal("rate", halves[0], halves[0])


def test_teams_carry_on(league):
    rows = [("A/B", "C/D", 1), ("A/C", "B", 0.5), ("D", "A/B", 1), ("B/C", "A/D", 0)]
    whole, first, second = (
        league.table(f"{at}.csv", "a,b,result", part) for at, part in enumerate([rows, rows[:2], rows[2:]])
    )
    league.json("rate", first, "--output", "table.csv")
    assert_same(league.json("rate", second, "--start", "table.csv")["players"], league.json("rate", whole)["players"])


def test_a_rating_period_is_never_split(league, halves):
    _, first, second = halves
    settings = "--rules", "glicko2", "--period", "year"
    league.json("rate", first, "--output", "table.csv", *settings)
    assert "part way through a rating period" in league.refusal("rate", second, "--start", "table.csv", *settings)


def test_a_table_of_version_1_opens_and_knows_its_games(league):
    rows = [("2026-01-05", "Ana", "Ben", 1), ("2026-01-12", "Ana", "Cy", 0.5), ("2026-01-19", "Ben", "Cy", 1)]
    games = league.table("games.csv", "date,a,b,result", rows)
    found = league.ratings("rate", games, "--start", league.file("table.csv", VERSION_1))
    assert found == pytest.approx(textbook([row[1:] for row in rows]))


@pytest.mark.parametrize(("old", "new", "words"), [('version"":1', 'version"":2', "newer"), ("digest", "x", "damaged")])
def test_a_newer_or_damaged_record_is_refused(league, halves, old, new, words):
    assert words in league.refusal("rate", halves[0], "--start", league.file("table.csv", VERSION_1.replace(old, new)))
