"""Names that may be one player. They are suggested, never merged, and found through shared keys, not pair by pair."""

import re
from collections import defaultdict

import polars as pl

from elocalc.reading.vocabulary import Vocabulary

CLOSE_READING = 3000  # In larger leagues near misses are mostly different people, so only the plainest are sought.
LOOKALIKES = {"0": "o", "1": "l", "ø": "o", "ł": "l", "đ": "d", "æ": "ae"}


def skeletons(names: pl.Series) -> pl.Series:
    """Without case, accents or punctuation."""
    plain = names.str.to_lowercase()
    if (names.str.len_bytes() != names.str.len_chars()).any():
        plain = plain.str.normalize("NFKD").str.replace_all(r"[\u0300-\u036f’–]", "")
    return plain.str.replace_many(LOOKALIKES | dict.fromkeys(" .,-_'", ""))


def similar_names(names: pl.Series) -> list[tuple[int, int]]:
    """Pairs of places in `names`."""
    numbers = pl.Series(Vocabulary().number(skeletons(names)))
    holders: dict[object, list[int]] = defaultdict(list)
    if numbers.max() != len(names):
        for place in numbers.is_duplicated().arg_true().head(CLOSE_READING):
            holders[numbers[place]].append(place)
    if len(names) <= CLOSE_READING:
        for place, (name, skeleton) in enumerate(zip(names.to_list(), skeletons(names).to_list(), strict=True)):
            for key in loose_keys(name.casefold(), skeleton):
                holders[key].append(place)
    # A key that many names share, as in Team A, Team B and Team C, says nothing.
    pairs = {(places[0], places[1]) for places in holders.values() if len(places) == 2}
    pairs |= {(places[0], other) for key, places in holders.items() if isinstance(key, int) for other in places[1:]}
    return sorted(pair for pair in pairs if are_alike(names[pair[0]].casefold(), names[pair[1]].casefold()))


def loose_keys(name: str, skeleton: str) -> set[object]:
    words = re.findall(r"\w+", name)
    keys: set[object] = {tuple(sorted(words))}
    if 5 <= len(skeleton) <= 40 and not re.search(r"\d", name):  # A slip of one letter.
        keys |= slips(skeleton)
    if len(words) == 2:  # One word cut to its initial.
        keys |= {("initial", whole, cut[0]) for whole, cut in (words, words[::-1]) if len(whole) > 2}
    return keys


def are_alike(first: str, second: str) -> bool:
    """Different numbers mean different players, and so do different words of which neither is an initial or a slip."""
    digits = [re.findall(r"(?<![a-z])\d+|\d{2,}|[2-9]", name) for name in (first, second)]
    own, other = (set(re.findall(r"\w+", name)) for name in (first, second))
    if digits[0] != digits[1]:
        return False
    if len(own - other) != 1 or len(other - own) != 1:
        return True
    short, long = sorted([*(own - other), *(other - own)], key=len)
    if len(short) == 1:
        return len(long) > 1 and long.startswith(short)
    short, long = skeletons(pl.Series([short, long]))
    return short == long or (len(long) > 3 and bool(slips(short) & slips(long)))


def slips(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
