"""Carrying on from a saved table."""

import json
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


CLUB = [("2026-01-05" if at < 30 else "2026-01-12", *game) for at, game in enumerate(simulated(35, 10, draws=0.3)[0])]
LATER = [("2026-01-19", "Player 1", "Player 2", 1)]
THREE = [("2026-01-05", *game, 1) for game in ("AB", "BC", "AC")]


def carry_on(league, earlier, later, *options, header="date,a,b,result"):
    """Rows that are a cell short have no date."""
    files = [
        league.table(f"{at}.csv", ",".join(header.split(",")[-len(rows[0]) :]), rows)
        for at, rows in enumerate([earlier, later])
    ]
    league.json("rate", files[0], "--output", "table.csv", *options)
    status, out, err = league.run("rate", files[1], "--start", "table.csv", "--json", *options)
    return err if status else json.loads(out)["games"]


def undated(rows):
    return [row[1:] for row in rows]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (CLUB, CLUB[-3:] + LATER),
        (CLUB, CLUB[:29:-1] + LATER),
        (CLUB, [(*CLUB[30][:3], 0.5 if CLUB[30][3] != 0.5 else 1), *CLUB[31:], *LATER]),
        (CLUB, undated(CLUB + LATER)),
        (undated(CLUB), CLUB + LATER),
        (undated(CLUB), undated(CLUB[:9] + LATER + CLUB[9:])),
        (undated(CLUB), undated(CLUB[:9] + CLUB[10:])),
        (undated(CLUB), [(a.replace("Player 3", "Cy"), b.replace("Player 3", "Cy"), score) for _, a, b, score in CLUB]),
        (THREE, [("2026-01-05", "A", "B", 0), *THREE[1:], ("2026-01-12", "A", "B", 1)]),
    ],
    ids=["tail", "reversed", "corrected", "dates gone", "dates added", "inserted", "deleted", "renamed", "three"],
)
def test_games_that_are_partly_held_are_refused(league, earlier, later):
    assert "count twice" in carry_on(league, earlier, later)


@pytest.mark.parametrize(
    ("changed", "options"),
    [(("A", "B", "5-0", "x"), "--rules football"), (("B", "A", "0-1", "x"), ""), (("A", "B", "1-0", "y"), "--by kind")],
)
def test_a_correction_that_keeps_the_winner_is_refused_too(league, changed, options):
    first, second = ("2026-01-05", "A", "B", "1-0", "x"), ("2026-01-12", "B", "C", "1-0", "x")
    later = [("2026-01-05", *changed), second, second]
    assert "was changed" in carry_on(league, [first, second], later, *options.split(), header="date,a,b,result,kind")


def test_a_grown_file_is_known_when_its_dates_prove_month_first(league):
    earlier = [("02/01/2026", *game[1:]) for game in CLUB]
    assert carry_on(league, earlier, [*earlier, ("02/15/2026", "Player 1", "Player 2", 1)]) == 1


def test_the_whole_last_day_again_is_left_out(league):
    assert carry_on(league, CLUB, CLUB[30:] + LATER) == 1


def test_the_same_results_on_a_later_day_are_new(league):
    assert carry_on(league, THREE, [("2026-01-12", *game[1:]) for game in THREE]) == 3


@pytest.mark.parametrize(("games", "players"), [(10, 2), (20, 2), (6, 3), (12, 6), (100, 10)])
def test_new_games_without_dates_are_seldom_refused(league, games, players):
    histories = [simulated(2 * games, players, seed, spread=100)[0] for seed in range(15)]
    answers = [carry_on(league, history[:games], history[games:]) for history in histories]
    assert answers.count(games) >= 14


def test_the_same_fixtures_with_other_results_are_new(league):
    assert carry_on(league, undated(CLUB), [(a, b, at % 2) for at, (_, a, b, _) in enumerate(CLUB)]) == 35


def test_the_same_outcomes_between_other_players_are_new(league):
    assert carry_on(league, undated(CLUB), [(b, a, score) for _, a, b, score in CLUB]) == 35


def test_pairs_that_turn_out_to_be_teams_are_refused(league):
    assert "as a team" in carry_on(league, [("A/B", "C/D", 1)], [("A/C", "B/D", 1)])


def test_a_round_is_never_split(league):
    earlier, options = [(1, "A", "B", 1), (2, "A", "C", 1)], ("--period", "round")
    assert "part way" in carry_on(league, earlier, [(2, "A", "D", 1)], *options, header="round,a,b,result")
    assert carry_on(league, earlier, [(3, "A", "D", 1)], *options, header="round,a,b,result") == 1


@pytest.mark.parametrize(("days", "answer"), [(["01-05", "01-06"], "event"), (["01-25"], "month"), (["02-01"], 1)])
def test_fide_carries_on_from_list_to_list(league, days, answer):
    rows = [(f"2026-{day}", "Ana", "Ben", 1, 1900, 1800) for day in ["01-05", *days]]
    found = carry_on(
        league, rows[:1], rows[1:], "--rules", "fide", header="date,white,black,result,white elo,black elo"
    )
    assert found == 1 if answer == 1 else f"part of this {answer}" in found


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_empty_table_opens(league, halves, suffix):
    league.json("rate", halves[0], "--as-of", "2020-01-01", "--output", f"table.{suffix}")
    assert league.json("rate", halves[0], "--start", f"table.{suffix}")["games"] == 60


def test_a_file_beside_its_longer_copy_is_refused(league, halves):
    assert "same games" in league.refusal("rate", halves[1], halves[0])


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
