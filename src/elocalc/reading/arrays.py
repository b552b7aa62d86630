"""The numpy arrays that games are kept in."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
# An array's `data`, as the hot loops take it: compiled it is a C array, and interpreted it gives plain numbers.
View: TypeAlias = Any


def spans(starts: Array, sizes: Array) -> Array:
    """The ranges of `sizes` from each of `starts`, end to end."""
    places: Array = np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
    return places


def bounds_of(sizes: Array) -> Array:
    """Where each of several runs starts, and then where the last ends."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


class Growing:
    """An array that is filled batch by batch."""

    def __init__(self, dtype: type) -> None:
        self.buffer: Array = np.empty(0, dtype)
        self.size = 0

    def extend(self, count: int) -> Array:
        """The next `count` places, to fill."""
        if self.size + count > len(self.buffer):
            # Pages that are never written cost nothing, so growing far ahead saves copies.
            grown = np.empty(max(count, min(64 * self.size, 2 * self.size + (1 << 24))) + self.size, self.buffer.dtype)
            grown[: self.size] = self.array
            self.buffer = grown
        self.size += count
        return self.buffer[self.size - count : self.size]

    @property
    def array(self) -> Array:
        return self.buffer[: self.size]
