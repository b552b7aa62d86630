"""Whether two runs of games are the same ones, perhaps after a correction, or alike only by chance."""

import math
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

UNLIKELY = 0.01


def agreement(runs: list[Sequence[str]], least: float) -> float:
    """The chance that two games are alike: as often as any two within a run are, or neighbours, if that is more."""
    alike = sum(count * (count - 1) for run in runs for count in Counter(run).values())
    neighbours = [first == second for run in runs for first, second in pairwise(run)]
    pairs = sum(len(run) * (len(run) - 1) for run in runs)
    return max(least, alike / max(pairs, 1), sum(neighbours) / max(len(neighbours), 1))


def resembles(old: Sequence[str], new: Sequence[str], chance: float, orders: int = 1) -> bool:
    """Whether nearly all of `old` stands in `new`. `orders` is how many arrangements would have matched as well.

    A league that plays the same fixtures again shares many games too, so only one in eight may differ.
    """
    in_place = sum(first == second for first, second in zip(old, new, strict=False))
    shifted = sum(block.size for block in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks())
    return any(
        matched >= max(2, len(old) - max(1, len(old) // 8))
        and orders * math.comb(len(old), matched) * places * chance**matched < UNLIKELY
        for matched, places in ((in_place, 1), (shifted, math.comb(len(new), shifted)))
    )
