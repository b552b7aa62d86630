import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc.reading.vocabulary import Vocabulary

# The compiled table cannot raise: built with bounds checks, it reports a fault as an unraisable exception.
pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")


def check(batches):
    vocabulary, numbers = Vocabulary(), {"": 0}
    for batch in batches:
        expected = [numbers.setdefault(text, len(numbers)) for text in batch]
        assert vocabulary.number(pl.Series(batch, dtype=pl.String)).tolist() == expected
    assert vocabulary.values.to_list() == list(numbers)


@given(st.lists(st.lists(st.text("a\0é", max_size=3) | st.text(max_size=40), max_size=30), max_size=4))
def test_texts_are_numbered_as_a_dict_would(batches):
    check(batches)


def test_texts_that_differ_in_any_one_byte_stay_apart():
    texts = ["a" * at + "b" + "a" * (size - at - 1) for size in range(70) for at in range(size)]
    check([["a" * size for size in range(70)], texts, texts[::-1]])


def test_texts_whose_hashes_collide_stay_apart():
    # Among so many, about ten pairs share all 32 bits of their hash.
    check([[f"player {at}" for at in range(300_000)]])
