import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from elocalc import Fide, InputError, Usatt, UsChess, chances, need, norms, performances
from elocalc.calculator.planning import norms_sheet, plan_sheet


def test_the_least_score_that_reaches_the_target():
    # FIDE's table expects 0.43 + 0.36 + 0.57 = 1.36.
    plan = need(1850, [1900, 1950, 1800], 1873, Fide())
    assert [after for _, after in plan.ratings] == [1823, 1833, 1843, 1853, 1863, 1873, 1883]
    assert plan.needed == 2.5
    assert need(1850, [1900, 1950, 1800], 1874, Fide()).needed == 3


def test_a_target_out_of_reach_is_said_to_be():
    plan = need(1500, [1500], 1511, Fide())
    assert plan.needed is None
    assert "No score" in plan_sheet(Fide(), plan).summary


def test_games_already_played_count_and_unrated_opponents_do_not():
    plan = need(2000, [2000, "unrated"], 2020, Fide(), played=[(2000, "win"), (2000, "bye")])
    assert (plan.games, plan.needed) == (1, 1)


def test_a_federations_target_is_its_whole_number():
    assert need(2400, [2400], 2408, UsChess()).needed == 1  # 2400 + 400 / 51 = 2407.84


def test_a_game_without_draws_has_whole_scores():
    assert need(1500, [1500], rules=Usatt()).ratings == ((0, 1492), (1, 1508))


@pytest.mark.parametrize("opponents", [[], None, ["x"], [1500] * 101])
def test_the_planner_refuses(opponents):
    with pytest.raises(InputError):
        need(1500, opponents, 1510)


@pytest.mark.parametrize(
    ("average", "needed"),
    [(2379, None), (2380, 7), (2433, 7), (2434, 6.5), (2474, 6.5), (2475, 6), (2679, 4), (2680, 3.5), (2900, 3.5)],
)
def test_a_nine_game_gm_norm_by_the_opponents_average(average, needed):
    """2600 less the table's 220 for 78%, 166 for 72%, 125 for 67% and -80 for 39%. Three points are under 35%."""
    assert norms([average] * 9)[0].needed == needed


@pytest.mark.parametrize(("index", "least"), [(0, 2380), (1, 2230), (2, 2180), (3, 2030)])
def test_each_titles_least_average(index, least):
    assert (norms([least] * 9)[index].needed, norms([least - 1] * 9)[index].needed) == (7, None)


def test_only_the_lowest_opponent_is_raised_to_the_floor():
    found = norms(["unrated", "unrated"] + [2700] * 8)
    assert [norm.average for norm in found] == [(floor + 1400 + 21600) / 10 for floor in (2200, 2050, 2000, 1850)]


@pytest.mark.parametrize(
    ("labels", "fault"),
    [
        ("GM/IND GM/IND GM/IND IM/IND FM/IND GER GER NOR NOR", None),
        ("GM/IND GM/IND GM/IND IM/IND CM/IND GER GER NOR NOR", "4 titled"),
        ("GM/IND GM/IND IM/IND IM/IND FM/IND GER GER NOR NOR", "2 GM"),
        ("GM/IND GM/IND GM/IND IM/IND FM/IND IND GER NOR NOR", "6 from IND"),
        ("GM/IND GM/IND GM/IND IM/IND FM/IND GER GER FID FID", "foreign"),
        ("GM/GER GM/GER GM/GER IM/GER FM/GER GER NOR NOR NOR", None),
        ("GM/GER GM/GER GM/GER IM/GER FM/GER GER GER NOR NOR", "7 from GER"),
        ("GM/IND GM/IND GM/IND IM/IND GER GER NOR NOR", "8 games"),
    ],
)
def test_titles_and_federations(labels, fault):
    unmet = norms([f"2450/{label}" for label in labels.split()], "ind")[0].unmet
    assert [fault in words for words in unmet] == ([True] if fault else [])


@pytest.mark.parametrize(
    ("results", "status"),
    [
        ("wwwwwwwll", "score reached"),
        ("wwwwwwdll", "missed by ½"),
        ("wwwwwwl??", "1 more from 2"),
        ("?" * 9, "possible"),
    ],
)
def test_progress_towards_a_norm_and_what_was_not_checked(results, status):
    sheet = norms_sheet([(2400, None if result == "?" else result) for result in results] + [(2400, "+/-")])
    assert sheet.data["norms"][0]["status"] == status
    assert "titles" in sheet.notes[0]


def test_no_points_by_each_method_of_performance():
    assert performances([(2476, 0)] * 7) == {"fide": 1676, "linear": 2076, "exact": None}


@given(st.lists(st.tuples(st.floats(0, 3000), st.sampled_from([0, 0.5, 1])), max_size=12))
def test_the_exact_performance_expects_the_score(games):
    games = [*games, (1500, 0.5)]
    level = performances(games)["exact"]
    assert sum(1 / (1 + 10 ** ((other - level) / 400)) - score for other, score in games) == approx(0, abs=1e-9)


@given(st.floats(0, 1), st.floats(0, 0.5))
def test_chances_keep_the_expected_score(expected, rate):
    split = chances(expected, rate)
    assert (split.win + split.draw + split.loss, split.win + split.draw / 2) == approx((1, expected))
    assert min(split.win, split.loss) >= -1e-15
    assert chances(0.5, rate).draw == rate
