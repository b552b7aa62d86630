import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from elocalc.reading.pgn_tags import TagScanner
from elocalc.reading.streams import BLOCK_BYTES

# The compiled scanner cannot raise: built with bounds checks, it reports a fault as an unraisable exception.
pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")


def game(white="Ana", moves="1. e4 e5", **tags):
    tags = {"Event": "Open", "White": white, "Black": "Ben", "Result": "1-0"} | tags
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n"


@pytest.mark.parametrize(
    "moves", ["", '1. e4 {a note\n[White "Nobody"]\n} e5', "1. e4 ; {\n", "%{\n1. e4", "1. e4 {\n[%clk 0:01:00]}"]
)
def test_moves_and_comments_are_passed_over(read, moves):
    assert read(game(moves=moves) + game("Cy")).firsts == ["Ana", "Cy"]


@pytest.mark.parametrize(
    "reshape",
    [
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("]\n[", "] ["),
        lambda text: text.replace("[Event", "\ufeff[Event"),
    ],
    ids=["no blank lines", "double spaced", "tags in one line", "joined with their marks"],
)
def test_the_spacing_of_tags_does_not_matter(read, reshape):
    assert read(reshape(game() + game("Cy"))).firsts == ["Ana", "Cy"]


def test_quotation_marks_in_a_name_may_be_escaped_or_not(read):
    assert read(game(r"Jo \"Ace\" Lee") + game('Jo "Ace" Lee')).firsts == ['Jo "Ace" Lee'] * 2


def test_a_slash_is_part_of_a_name(read):
    assert read(game("Ana/Cy") + game("Ana"), teams=True).firsts == ["Ana/Cy", "Ana"]


@pytest.mark.parametrize("name", ["?", "NN", "N.N.", "Anonymous", "", "?, ?"])
def test_unknown_players_are_never_pooled(read, name):
    assert read(game(name) + game(name) + game()).skipped == [(1, "unknown player"), (8, "unknown player")]


def test_a_loss_on_time_is_a_game_and_a_forfeit_is_not(read):
    found = read(game(Termination="Time forfeit") + game(Result="+/-") + game(Result="0-0") + game(Result="*"))
    assert (found.scores, found.reasons) == ([1], ["forfeit", "forfeit", "no result"])


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ({"UTCDate": "2026.01.01", "Date": "2026.01.09"}, {"UTCDate": "2026.01.02", "Date": "2026.01.01"}),
        ({"UTCDate": "2026.01.01", "UTCTime": "09:00:00"}, {"UTCDate": "2026.01.01", "UTCTime": "10:00:00"}),
        ({"Date": "2026.01.01", "EndTime": "9:00:00 PST"}, {"Date": "2026.01.01", "EndTime": "10:00:00 PST"}),
        ({"Date": "2026.01.01", "UTCDate": "", "Time": "600"}, {"Date": "2026.01.02", "UTCDate": "????.??.??"}),
    ],
)
def test_universal_time_comes_before_local_time(read, early, late):
    assert read(game("late", **late) + game("early", **early)).firsts == ["early", "late"]


def test_one_event_whose_games_each_have_a_round_goes_by_round_alone(read):
    first, second = game("first", Round="1.9", Date="2026.01.02"), game("second", Round="1.10", Date="2026.01.01")
    assert read(second + first).firsts == ["first", "second"]
    assert read(second + first.replace("Open", "Blitz")).firsts == ["second", "first"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"Link": "https://example.org/1"}, {"Link": "https://example.org/1", "Event": "Again"}),
        ({"Site": "https://lichess.org/abcdEFGH"}, {"Site": "https://lichess.org/abcdEFGH/black"}),
        ({"Date": "2026.01.01", "EndTime": "10:00:00"},) * 2,
    ],
)
def test_the_same_link_or_the_same_timed_tags_is_one_game_even_across_files(read, one, other):
    assert read(game(**one) + game(**other)).reasons == ["repeat of an earlier game"]
    assert read(game(**one), game("Cy") + game(**other)).firsts == ["Ana", "Cy"]


@pytest.mark.parametrize(
    "tags", [{}, {"Time": "-"}, {"Time": "??:??:??"}, {"Link": "?"}, {"Site": "https://lichess.org/analysis"}]
)
def test_equal_tags_without_a_time_or_a_link_are_a_rematch(read, tags):
    assert read(game(Date="2026.01.01", **tags) * 2).firsts == ["Ana", "Ana"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (game() + '[Event "Open"]\n[White "An', "line 9: this tag is broken"),
        (game(moves="1. e4 {oh"), "line 6: a comment opens here"),
        (game(moves="1. e4 {oh") + game(moves="1. e4 {fine}"), "line 6: a comment opens here"),
        (game() + game(Result="2"), 'line 8: "2" is not a result'),
    ],
)
def test_a_fault_is_named_with_its_line(read, text, words):
    assert words in read.refusal(text)


def test_the_tags_of_a_game_may_straddle_two_blocks(read):
    first = game(moves="{" + "." * (BLOCK_BYTES - 90) + "}")
    assert len(first) < BLOCK_BYTES < len(first + game())
    assert read(first + game("Cy") + game(Result="*")).skipped == [(15, "no result")]


def scanned(text, lines_in_a_block):
    scanner, lines = TagScanner([b"Event", b"White", b"Black", b"Result"]), [line + b"\n" for line in text.split(b"\n")]
    blocks = [b"".join(lines[at : at + lines_in_a_block]) for at in range(0, len(lines), lines_in_a_block)]
    return [row.split(b"\t") for row in b"".join(map(scanner.scan, [*blocks, b""])).split(b"\n")[:-1]]


@given(st.lists(st.text('a é"\\[]{};%', max_size=8), max_size=5), st.integers(1, 9))
@example(['\\"]'], 1)
def test_any_name_that_is_escaped_by_the_standard_is_read_back(names, size):
    text = "".join(game(name.replace("\\", "\\\\").replace('"', '\\"')) for name in names)
    assert [(int(row[0]), row[3].decode()) for row in scanned(text.encode(), size)] == [
        (1 + 7 * at, name) for at, name in enumerate(names)
    ]


PIECES = [
    b'[Event "',
    b'[White "',
    b'[a""]',
    b'["',
    b'"]',
    b"\xef",
    b"x" * 41,
    *(bytes([b]) for b in b'[]"\\{};% \t\r\n\n'),
]


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.integers(1, 3))
def test_any_text_gives_whole_rows_and_the_same_wherever_blocks_end(pieces, size):
    rows = scanned(b"".join(pieces), size)
    assert rows == scanned(b"".join(pieces), 100)
    assert all(len(row) == 6 for row in rows)
