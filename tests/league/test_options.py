import pytest

import elocalc

GAMES = [("Amara Nwosu", "Ben", 1), ("Ben", "Amara Nwosu", 1)]


@pytest.mark.parametrize("verb", [elocalc.rate, elocalc.fit])
@pytest.mark.parametrize(
    "options",
    [
        *({name: 5} for name in ("by", "columns", "sheet", "encoding", "anchors", "start", "aliases", "as_of", "typo")),
        {"columns": ["a"]},
        {"min_games": -1},
        {"initial": float("nan")},
        {"period": "0000000010000000000000000000000"},
        {"newcomer_games": 4},
        {"anchors": {"Ben": 1, "ben": 2}},
    ],
    ids=str,
)
def test_a_bad_option_is_an_input_error(verb, options):
    with pytest.raises(elocalc.InputError):
        verb(GAMES, **options)


def test_other_misuse_is_an_input_error():
    standings = elocalc.rate(GAMES)
    for call in (
        lambda: elocalc.write(standings.table, "table.csv"),
        lambda: elocalc.write(standings, ["table.csv"]),
        lambda: elocalc.Fide().rate_month(1600, [1]),
        lambda: elocalc.UsChess(floor=1700).rate(1500, [(1600, 0)]),
        lambda: elocalc.Elo().rate(1500, [(1600, "0 1")]),
    ):
        with pytest.raises(elocalc.InputError):
            call()
    with pytest.raises(elocalc.InputError, match="Amara Nwosu"):
        standings.predict("Amra", "Ben")


def test_a_bare_decimal_comma_is_not_read_as_a_loss(league):
    assert "0,5" in league.refusal("rate", league.file("games.csv", "a,b,result\nAna,Ben,1\nBen,Cy,0,5\n"))
