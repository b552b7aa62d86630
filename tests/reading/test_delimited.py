import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc.reading.delimited import batches
from elocalc.reading.streams import BLOCK_BYTES


@pytest.mark.parametrize(
    "text",
    [
        "White;Black;Result\nLee, Ana;Ben;0,5\n",
        "sep=;\nWhite;Black;Result\nLee, Ana;Ben;0,5\n",
        "White\tBlack\tResult\nLee, Ana\tBen\t0.5",
        'White, Black, Result\n"Lee, Ana" , "Ben", 0.5\n',
        'White,Black,Result\n "Lee, Ana",  "Ben",0.5\n',
        '"White","Black","Result"\r\n"Lee, Ana","Ben","0,5"\r\n',
        "| White | Black | Result |\n|---|---|---|\n| Lee, Ana | Ben | ½ |\n",
        'White,Black,Result,Remark\n"Lee, Ana",Ben,0.5,a;b;c,and,more\n',
    ],
)
def test_the_separator_and_quoting_are_found(read, text):
    assert read(text).games == [("Lee, Ana", "Ben", 0.5)]


@pytest.mark.parametrize("name", ['Jo "Ace" Lee', 'Ana 5"', "x^2", "(µ/ý)"])
def test_a_name_is_taken_as_it_stands(read, name):
    assert read(f"Winner,Loser\n{name},Ben\n").firsts == [name]


def test_lines_count_the_breaks_inside_cells_and_the_empty_rows(read):
    text = 'Club\n\nWhite,Black,Result,Remark\nAna,Ben,1,"two\nlines"\n\nAna,Ben,wim,\n'
    assert read.refusal(text).startswith('games.csv, line 7: "wim"')


@pytest.mark.parametrize(("cell", "words"), [('"Ana', "never closes"), ('"Ace" Ana', "out of place")])
def test_a_stray_quotation_mark_is_refused_with_its_line(read, cell, words):
    message = read.refusal(f"White,Black,Result\nCy,Di,1\n{cell},Ben,1\nCy,Di,0\n", skip_bad=True)
    assert "line 3" in message and words in message


def test_a_quoted_cell_may_straddle_two_blocks(read):
    rows = BLOCK_BYTES // 1000 - 1
    text = "White,Black,Result,Remark\n" + f"Ana,Ben,1,{'x' * 989}\n" * rows
    text += 'Cy,Di,0,"' + "Ed,Flo,1\n" * 500 + '"\nAna,Ben,*,\n'
    found = read(text)
    assert found.games == [("Ana", "Ben", 1)] * rows + [("Cy", "Di", 0)]
    assert found.skipped == [(text.count("\n"), "no result")]


class Blocks:
    """A stream that is cut after every few lines."""

    label = "text"

    def __init__(self, text, size):
        lines = text.encode().splitlines(keepends=True)
        self.blocks = lambda: (b"".join(lines[at : at + size]) for at in range(0, len(lines), size))


@given(
    st.lists(st.lists(st.text('ab é",;\t\nx(#', max_size=5), max_size=5), max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n"]),
    st.integers(1, 9),
)
def test_what_the_csv_module_writes_is_read_back_wherever_blocks_end(rows, separator, quoting, ending, size):
    file, expected = io.StringIO(), []
    for row in rows:
        cells = [*row, "", "", ""]
        expected.append((file.getvalue().count("\n") + 1, cells[2].replace(" ", ""), cells[0].replace(" ", "")))
        csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=ending).writerow(row)
    found = [
        (line, third.replace(" ", ""), first.replace(" ", ""))
        for batch in batches(Blocks(file.getvalue(), size), separator, [0], 0, [2, 0])
        for line, third, first in zip(batch.line_numbers, *batch.columns, strict=True)
    ]
    assert found == expected
