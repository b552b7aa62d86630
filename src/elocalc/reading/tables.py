"""What every format is reduced to: the first rows as text, and any columns in batches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import numpy as np
import polars as pl

from elocalc.reading.arrays import Array
from elocalc.reading.vocabulary import as_text

HEAD_ROWS = 200
BATCH_ROWS = 100_000


@dataclass(frozen=True)
class Batch:
    lines: int | Array  # The line of each row, or of the first if the others follow it.
    columns: list[pl.Series]

    @property
    def line_numbers(self) -> Array:
        return np.arange(len(self.columns[0])) + self.lines if isinstance(self.lines, int) else self.lines


@dataclass(frozen=True)
class Table:
    label: str
    head: list[list[str]]
    batches: Callable[[int, list[int]], Iterator[Batch]]  # Given how many rows of `head` to pass over, and columns.
    named: bool = False  # Whether the first row of `head` is known to be the header.
    unit: str = "line"
    describe: Callable[[], str] = lambda: ""
    roles: dict[str, str] = field(default_factory=dict)  # Where the format itself says which column is which.
    sheet: str = ""

    def __post_init__(self) -> None:
        width = max(map(len, self.head), default=0)
        self.head[:] = [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in self.head]

    def rows(self, skip: int = 0) -> Iterator[tuple[int, list[str]]]:
        """Every row as text, with its line. For small tables."""
        for batch in self.batches(skip, list(range(len(self.head[0])))):
            columns = (as_text(column).to_list() for column in batch.columns)
            for line, *row in zip(batch.line_numbers.tolist(), *columns, strict=True):
                yield line, [cell.strip() for cell in row]


def frame_table(
    label: str, frame: pl.DataFrame | pl.LazyFrame, named: bool = True, lines: Array | None = None, **rest: Any
) -> Table:
    names = frame.collect_schema().names()

    def batches(skip: int, columns: list[int]) -> Iterator[Batch]:
        row = skip - named
        chosen = frame.select(pl.nth(sorted(set(columns))))
        parts = (
            chosen[row:].iter_slices(BATCH_ROWS)
            if isinstance(chosen, pl.DataFrame)
            else chosen.collect_batches(chunk_size=BATCH_ROWS)
        )
        for part in parts:
            where = row + 1 if lines is None else lines[row : row + len(part)]
            yield Batch(where, [part[names[column]] for column in columns])
            row += len(part)

    top = frame.head(HEAD_ROWS) if isinstance(frame, pl.DataFrame) else frame.head(HEAD_ROWS).collect()
    head = [list(row) for row in zip(*(as_text(column).to_list() for column in top), strict=True)]
    return Table(label, [names, *head] if named else head, batches, named, **{"unit": "row", **rest})


def pandas_table(label: str, frame: Any) -> Table:
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)

    def convert(column: Any) -> pl.Series:
        try:
            return pl.from_pandas(column)  # type: ignore[return-value]
        except (ImportError, TypeError, ValueError):  # Mixed types, or no pyarrow.
            return text_column(column.astype(object).where(column.notna(), None).tolist())

    def batches(skip: int, columns: list[int]) -> Iterator[Batch]:
        for start in range(0, len(frame), 10 * BATCH_ROWS):
            part = [convert(frame.iloc[start : start + 10 * BATCH_ROWS, column]) for column in columns]
            for row in range(0, len(part[0]), BATCH_ROWS):
                yield Batch(start + row + 1, [column[row : row + BATCH_ROWS] for column in part])

    top = [as_text(convert(frame.iloc[:HEAD_ROWS, column])).to_list() for column in range(frame.shape[1])]
    head = [list(row) for row in zip(*top, strict=True)]
    if all(isinstance(name, int) for name in frame.columns):
        return records_table(label, lambda: iter([(1, frame.to_numpy().tolist())]))
    return Table(label, [[str(name) for name in frame.columns], *head], batches, named=True, unit="row")


def text_column(values: list[Any]) -> pl.Series:
    try:
        return pl.Series(values, dtype=pl.String)
    except (TypeError, UnicodeError):
        return pl.Series([cell_text(value) for value in values], dtype=pl.String)


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, (list, tuple)):  # A pair of points, or a team.
        return ("/" if any(isinstance(part, str) for part in value) else "-").join(map(cell_text, value))
    if value is None or value != value:
        return ""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def paths(record: dict[Any, Any], depth: int = 3) -> Iterator[tuple[Any, ...]]:
    for key, value in record.items():
        if isinstance(value, dict) and depth:
            yield from ((key, *path) for path in paths(value, depth - 1))
        else:
            yield (key,)


def pick(records: Sequence[Any], path: tuple[Any, ...]) -> list[Any]:
    values = records
    for key in path:
        try:
            values = [record[key] for record in values]
        except (LookupError, TypeError):
            values = [get(record, key) for record in values]
    return list(values)


def get(record: Any, key: Any) -> Any:
    if isinstance(record, dict):
        return record.get(key)
    return record[key] if isinstance(record, (list, tuple)) and isinstance(key, int) and key < len(record) else None


def records_table(label: str, chunks: Callable[[], Iterator[tuple[int | Array, Sequence[Any]]]], **rest: Any) -> Table:
    """Mappings or sequences, one a row. `chunks` gives them in runs, each with its lines."""
    top = list(islice(chain.from_iterable(records for _, records in chunks()), 10 * HEAD_ROWS))
    named = any(isinstance(record, dict) for record in top)
    if named:
        keys = list({path: None for record in top if isinstance(record, dict) for path in paths(record)})
    else:
        keys = [
            (place,) for place in range(max((len(row) for row in top if isinstance(row, (list, tuple))), default=0))
        ]

    def batches(skip: int, columns: list[int]) -> Iterator[Batch]:
        skip -= named
        for lines, records in chunks():
            for start in range(skip, len(records), BATCH_ROWS):
                run = records[start : start + BATCH_ROWS]
                where = lines + start if isinstance(lines, int) else lines[start : start + BATCH_ROWS]
                yield Batch(where, [text_column(pick(run, keys[column])) for column in columns])
            skip = max(0, skip - len(records))

    columns = [map(cell_text, pick(top[:HEAD_ROWS], key)) for key in keys]
    header = [[".".join(map(cell_text, key)) for key in keys]] if named else []
    return Table(
        label, header + [list(row) for row in zip(*columns, strict=True)], batches, named, **{"unit": "row", **rest}
    )
