"""Parquet."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import polars as pl

from elocalc.reading.streams import Stream
from elocalc.reading.tables import Batch, Table, frame_table


def parquet_table(stream: Stream) -> Table:
    @contextmanager
    def refusing_damage() -> Iterator[None]:
        try:
            yield
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            raise stream.damaged(error) from None

    def batches(skip: int, columns: list[int]) -> Iterator[Batch]:
        with refusing_damage():
            yield from table.batches(skip, columns)

    with refusing_damage():
        frame = pl.scan_parquet(stream.whole() if stream.compression else os.path.abspath(stream.path), glob=False)
        table = frame_table(stream.label, frame, describe=lambda: "Parquet")
    return replace(table, batches=batches)
