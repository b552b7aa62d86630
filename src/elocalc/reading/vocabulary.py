"""Columns as numbers into their distinct values, so that tolerance is paid once a value and not once a row."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from elocalc.reading.arrays import Array
from elocalc.reading.lookup import Lookup


def as_text(column: pl.Series) -> pl.Series:
    """Any column as text, blank where it has no value. Whole numbers lose their ".0"."""
    if column.dtype.is_float():
        column = column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    elif isinstance(column.dtype, (pl.List, pl.Array)) and column.dtype.inner == pl.String:
        column = column.cast(pl.List(pl.String)).list.join("/")
    elif column.dtype.is_nested() or column.dtype in (pl.Object, pl.Duration):
        column = pl.Series([None if value is None else str(value) for value in column.to_list()], dtype=pl.String)
    elif column.dtype != pl.String:
        column = column.cast(pl.String)
    return column.fill_null("") if column.null_count() else column


@dataclass(frozen=True)
class Packed:
    """A column laid out for `Lookup`. Packing needs no shared state, so it can run ahead in another thread."""

    column: pl.Series
    text: bytes
    lengths: Array


def pack(column: pl.Series) -> Packed:
    column = as_text(column)
    text = column.clone().append(SPARE).str.join("").cast(pl.Binary).item()
    return Packed(column, text, column.str.len_bytes().to_numpy())


SPARE = pl.Series([" " * 8])  # What `Lookup` may read past the last text.


class Vocabulary:
    """Numbers values in order of first appearance. The blank is always 0."""

    def __init__(self) -> None:
        self.lookup = Lookup()
        self.found: list[pl.Series] = []
        self.number(pl.Series([""]))

    def number(self, column: pl.Series | Packed) -> Array:
        packed = column if isinstance(column, Packed) else pack(column)
        codes = np.empty(len(packed.lengths), np.int32)
        firsts = np.empty(len(codes), np.int32)
        new = self.lookup.number(packed.text, packed.lengths.data, codes.data, firsts.data)
        if new:
            # Adding "" copies the few new values, which would otherwise keep their whole batch in memory.
            self.found.append(packed.column.gather(firsts[:new]) + "")
        return codes

    def __len__(self) -> int:
        return self.lookup.count

    @property
    def values(self) -> pl.Series:
        self.found = [pl.concat(self.found, rechunk=True).alias("value")]
        return self.found[0]
