from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elocalc import Event, InputError
from elocalc.calculator.lists import group_events, read_list
from elocalc.rules.results import read_result

HEADED = "Rd.\tBo.\tSNo\t\tName\tRtg\tFED\tPts.\tRes.\tK\trtg+/-\n"


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1798 win\r\n\r\n1801 loss\n", [("1798", 1), ("1801", 0)]),
        ("1798 w, 1801 l; 1897 d", [("1798", 1), ("1801", 0), ("1897", 0.5)]),
        ("\ufeff1798,1\n1801,0,5\n1700;0,5\n1650\u00a0½", [("1798", 1), ("1801", 0.5), ("1700", 0.5), ("1650", 0.5)]),
        ("W 1798\nloss 1801", [("1798", 1), ("1801", 0)]),
        ("+1798 =1801 -1897", [("1798", 1), ("1801", 0.5), ("1897", 0)]),
        ("1798: 1\n1801 - 0\n1700 1/2-1/2", [("1798", 1), ("1801", 0), ("1700", 0.5)]),
        ("1. Smith, John (1798) 1-0\n2. Ng (1801) 0–1", [("1798", 1), ("1801", 0)]),
        ("Round 3: lost to Smith (1798)", [("1798", 0)]),
        ("My games\nOpponent Result\n1798 1", [("1798", 1)]),
        ("Spring Open 2026\n1798 1", "refused"),
        ("1\t12\t145\tGM\tRao, Asha\t2510\tIND\t5,5\tw ½", [("2510/GM/IND", 0.5)]),
        ("2\t3\t145\t\tBerg, Ola\t0\tNOR\t1\ts 0", [("0/NOR", 0)]),
        ("2\t3\t45\t\tBerg, Ola\t1810\tNOR\t4\t1", [("1810/NOR", 1)]),
        (
            HEADED + "1\t2\t9\tIM\tRao, Asha\t2410\tIND\t1\t0\t20\t0\n2\t9\t\t\tbye\t\t\t\t1",
            [("2410/IM/IND", 0), ("unrated", None)],
        ),
        ("Rao, Asha  g  2510  IND  0.50  1  0.18  10  1.80", [("2510/GM/IND", 0.5)]),
        ("name,rating,result\nAna,1798,1\nBen,,0", [("1798", 1), ("unrated", 0)]),
        ("| Elo | Result |\n|---|---|\n| 1798 | win |", [("1798", 1)]),
        (
            "1400/30 win\n1500/200/0.06 0\nunrated 1\n50 win",
            [("1400/30", 1), ("1500/200/0.06", 0), ("unrated", 1), ("50", 1)],
        ),
        ("1900 1950\nSmith 1800", [("1900", "to play"), ("1950", "to play"), ("1800", "to play")]),
        ("1798 +/-\nbye", [("1798", None), ("unrated", None)]),
        ("1798 wn", "refused"),
        ("Smith win", "refused"),
        ("Me 1922 Smith 1798 1-0", "refused"),
        ("Smith 1798 black 1-0", "refused"),
        ("3 Smith 1798 NOR 1 0", "refused"),
        ("1798 win\n" * 1001, "refused"),
        ("x" * 200_001, "refused"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_lists_as_people_paste_them(text, games):
    if games == "refused":
        with pytest.raises(InputError):
            read_list(text)
    else:
        assert [
            (other, read_result(result).score if result else "to play") for other, result in read_list(text)
        ] == games


def test_a_month_of_events():
    rows = read_list("Event: Spring Open 2026, 2026-03-01, rating 1617\n1651 0\nevent\n1525 1")
    assert group_events(rows) == [Event([("1651", "0")], "1617", "2026-03-01"), Event([("1525", "1")])]


PIECES = ["1798", "0", "1", "½", "w", "b", "GM", "IND", "event", "rating", "result", "2026-01-01", *" \t\n,;/-+.|²"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=14))
def test_any_text_is_read_or_refused(pieces):
    with suppress(InputError):
        assert all(event.games for event in group_events(read_list("".join(pieces))))
