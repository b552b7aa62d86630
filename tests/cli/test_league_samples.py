"""Real and invented results files against leaderboards that another implementation computed."""

import csv
import json
import os
from pathlib import Path

import pytest

import elocalc

SHARED = os.environ.get("ELOCALC_SHARED")
RECORDS = json.loads(Path(SHARED, "samples/expected.json").read_text("utf-8")) if SHARED else []


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: " ".join([record["file"], *record["args"]]))
def test_sample_gives_its_leaderboard_or_its_refusal(record, shared, league, monkeypatch):
    monkeypatch.chdir(shared / "samples")
    if "error" in record:
        message = league.refusal("rate", record["file"], *record["args"])
        assert [word for word in record["error"] if word.lower() not in message.lower()] == []
        return
    answer = league.json("rate", record["file"], *record["args"])
    ratings = {player["name"]: player["rating"] for player in answer["players"]}
    assert (answer["games"], len(answer["skipped"]), len(ratings)) == (
        record["games"],
        record["skipped"],
        record["players"],
    )
    assert {name: ratings[name] for name in record["ratings"]} == pytest.approx(record["ratings"], abs=1e-6)


def test_us_chess_sections_reproduce(shared, league):
    tables = [
        table
        for table in json.loads((shared / "reference/uschess.json").read_text())
        if not table.get("needs_unpublished_inputs")
    ]
    assert len(tables) == 4
    for table in tables:
        start = [(p["name"], p["rating"], p["games"], p.get("floor"), p.get("history")) for p in table["players"]]
        files = (
            league.table("games.csv", "a,b,result", table["games"]),
            league.table("start.csv", "name,rating,games,floor,history", start),
        )
        ratings = league.ratings("rate", files[0], "--start", files[1], "--rules", "uschess", "--on", table["on"])
        assert ratings == pytest.approx({player["name"]: player["after"] for player in table["players"]}, abs=0.015)


def test_euro_2024_reproduces(shared, league):
    euro = json.loads((shared / "reference/fifa-euro2024.json").read_text())
    rows = [
        (m["date"], m["a"], m["b"], *m["goals"], m["importance"], m["knockout"], m.get("shootout_winner"))
        for m in euro["matches"]
    ]
    games = league.table("euro.csv", "date,a,b,a_score,b_score,importance,knockout,shootout_winner", rows)
    start = league.table("start.csv", "name,rating", [(team["name"], team["start"]) for team in euro["teams"]])
    ratings = league.ratings("rate", games, "--start", start, "--rules", "fifa")
    assert ratings == pytest.approx({team["name"]: team["end"] for team in euro["teams"]}, abs=0.01)


def test_nfl_history_reproduces_up_to_its_first_overridden_season(shared):
    games, start = shared / "reference/nfl_games.csv", shared / "reference/nfl_initial_elos.csv"
    history = elocalc.rate(games, "nfl", start=start, as_of="1925-06-01").history()
    published = [row for row in csv.DictReader(games.read_text().splitlines()) if row["date"] < "1925-06-01"]
    assert len(published) == 398
    assert history["before"].to_list() == pytest.approx(
        [float(row[side]) for row in published for side in ("elo1", "elo2")], abs=0.002
    )
    assert history["expected"][::2].to_list() == pytest.approx([float(row["elo_prob1"]) for row in published], abs=1e-5)


def test_every_players_performance_gives_swiss_managers_averages(shared):
    event = json.loads((shared / "reference/fide-performance-event.json").read_text())
    start = {player["name"]: player["rating"] for player in event["players"]}
    performance = dict(elocalc.rate(event["games"], "fide", start=start).table.select("name", "performance").rows())
    for player in event["players"]:
        met = [performance[b if a == player["name"] else a] for a, b, _ in event["games"] if player["name"] in (a, b)]
        assert int(sum(met) / len(met) + 0.5) == player["opponents_performance"]


def test_tuned_settings_beat_the_defaults_on_later_internationals(shared, league):
    answer = league.json("tune", shared / "samples/real/intl_results.csv")
    assert answer["log_loss"] < answer["baseline_log_loss"] - 0.005
    assert 25 <= answer["k"] <= 60
    assert 60 <= answer["home"] <= 140
