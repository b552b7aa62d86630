"""Typed values as the text that every reader works on."""

from typing import Any

import numpy as np
import polars as pl

LIST_MARK = "\x1e"  # Between the items of a list, which is a team or a pair of points according to its column.
LISTS = (list, tuple, set, frozenset)
NO_VALUE = {"None", "nan", "NaN", "NaT", "<NA>"}  # As Python, numpy and pandas print theirs.


def as_text(column: pl.Series) -> pl.Series:
    """Any column as text, blank where it has no value. Whole numbers lose their ".0"."""
    if column.dtype.is_float():
        column = column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    elif isinstance(column.dtype, (pl.List, pl.Array)) and column.dtype.inner == pl.String:
        column = column.cast(pl.List(pl.String)).list.eval(pl.element().fill_null("")).list.join(LIST_MARK)
    elif column.dtype.is_nested() or isinstance(column.dtype, (pl.Object, pl.Duration, pl.Binary, pl.BaseExtension)):
        column = pl.Series(list(map(cell_text, column.to_list())), dtype=pl.String)
    elif column.dtype != pl.String:
        column = column.cast(pl.String)
    return column.fill_null("") if column.null_count() else column


def text_column(values: list[Any]) -> pl.Series:
    try:
        return pl.Series(values, dtype=pl.String)
    except (TypeError, ValueError):
        return pl.Series(list(map(cell_text, values)), dtype=pl.String)


def cell_text(value: object, depth: int = 2) -> str:
    """A mapping is no name and no result, and nor is what lies deep in lists: both are blank."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, np.ndarray):
        return cell_text(value.tolist(), depth)
    if isinstance(value, LISTS):
        return LIST_MARK.join(cell_text(part, depth - 1) for part in value) if depth else ""
    if isinstance(value, dict) or (text := str(value)) in NO_VALUE:
        return ""
    return text.removesuffix(".0") if isinstance(value, (float, np.floating)) else text
