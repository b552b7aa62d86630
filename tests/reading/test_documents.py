import json

import pandas as pd
import pytest

RECORDS = [{"home": "Ana", "away": "Ben", "result": 1}, {"home": "Ben", "away": "Cy", "result": 0.5}]
GAMES = [("Ana", "Ben", 1), ("Ben", "Cy", 0.5)]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"league": "Office", "players": [{"name": "Ana"}], "data": {"games": RECORDS}}),
        json.dumps({"g1": RECORDS[0], "g2": RECORDS[1]}),
        json.dumps(GAMES),
        "\n\n".join(map(json.dumps, RECORDS)),
        "".join(json.dumps(record, indent=1) for record in RECORDS),
        json.dumps(pd.DataFrame(RECORDS).to_dict("list")),
        *(pd.DataFrame(RECORDS).to_json(orient=orient) for orient in ("columns", "split", "table")),
    ],
)
def test_games_are_found_in_each_usual_shape_of_document(read, text):
    assert read(text, name="games.json").games == GAMES


def test_a_number_as_a_name_stays_as_written(read):
    assert read('[{"winner": 12345678901234567891, "loser": 1e5}]').games == [("12345678901234567891", "1e5", 1)]


def test_a_list_is_a_score_in_a_result_and_a_team_in_a_side(read):
    scores = [{"team1": "Ana", "team2": "Ben", "score": {"ht": [1, 0], "ft": [1, 2]}}]
    assert read(json.dumps(scores)).games == [("Ana", "Ben", 0)]
    assert read(json.dumps([{"winners": [1, 2], "losers": ["a/b", "c/d"]}])).placings == ["1+2 > a/b+c/d"]


def test_a_lichess_draw_has_a_status_and_no_winner(read):
    players = {"white": {"user": {"name": "Ana"}}, "black": {"user": {"name": "Ben"}}}
    endings = [{"status": "mate", "winner": "black"}, {"status": "stalemate"}, {"status": "noStart", "winner": "white"}]
    found = read("\n".join(json.dumps({"players": players} | ending) for ending in endings))
    assert (found.scores, found.skipped) == ([0, 0.5], [(3, "no result")])


def test_a_key_may_first_stand_far_down_a_document(read):
    found = read(json.dumps([RECORDS[0]] * 3000 + [RECORDS[0] | {"status": "walkover"}]))
    assert found.skipped == [(3001, "walkover")]


def test_several_lists_of_games_must_be_chosen_between(read):
    text = json.dumps({"spring": {"games": RECORDS[:1]}, "autumn": {"games": RECORDS[1:]}})
    assert '--sheet "spring.games" --sheet "autumn.games"' in read.refusal(text)
    assert read(text, sheets=("autumn.games",)).games == GAMES[1:]


GAME = json.dumps(RECORDS[0])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"[\n{GAME},\n]", "not valid JSON"),
        (f"{GAME}\n{GAME}\n{GAME[:-9]}", "line 3: not valid JSON"),
        (f"{GAME}\n{GAME}\n{GAME} {GAME}\n", "line 3: there are several JSON values"),
        (f"{GAME}\n{GAME}\n7\n", "line 3: this is not an object"),
        (f'[{GAME}, ["Ana", "Ben", 1]]', "record 2: this is not an object"),
        (f'[{GAME}, {{"home": {{"name": "Cy"}}, "away": "Ben", "result": 1}}]', "games.csv"),
    ],
)
def test_a_fault_in_json_is_named_with_its_place(read, text, words):
    assert words in read.refusal(text)
