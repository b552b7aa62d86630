"""Tells a source's format from its content, and opens it as the tables that it may hold."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import polars as pl

from elocalc.reading.delimited import delimited_tables
from elocalc.reading.request import Request
from elocalc.reading.streams import OPENING_BYTES, Stream
from elocalc.reading.tables import Batch, Table, frame_table, pandas_table, records_table
from elocalc.rules.errors import InputError, quoted

PGN_TAG = re.compile(r'^\W*\[\s*(?:Event|White|Result)\s*"', re.MULTILINE | re.IGNORECASE)
TRF_PLAYER = re.compile(r"^001 [ \d]{3}\d .{39}", re.MULTILINE)
SAVED_IN_MARKDOWN = "\n<!-- elocalc\n"


def is_path(source: object) -> bool:
    return isinstance(source, (str, os.PathLike))


def is_frame(source: object) -> bool:
    return isinstance(source, (pl.DataFrame, pl.LazyFrame)) or (hasattr(source, "iloc") and hasattr(source, "columns"))


def sources_of(source: Any) -> list[Any]:
    """A list of paths or frames is several sources. Any other list is one source's rows."""
    several = isinstance(source, (list, tuple)) and source and all(is_path(part) or is_frame(part) for part in source)
    return list(source) if several else [source]


def open_tables(source: Any, request: Request, cleanup: ExitStack, label: str = "the data") -> Iterator[Table]:
    """Each table that `source` may be: a workbook's sheets, or a text file under each separator."""
    if is_path(source):
        return file_tables(Stream(os.fsdecode(source), request.encoding, request.progress, cleanup), request)
    if isinstance(source, (pl.DataFrame, pl.LazyFrame)):
        return iter([frame_table(label, source)])
    if is_frame(source):
        return iter([pandas_table(label, source)])
    if isinstance(source, Mapping) and all(isinstance(column, (list, tuple)) for column in source.values()):
        if len(set(map(len, source.values()))) > 1:
            raise InputError("The columns differ in length.")
        source = [tuple(source), *zip(*source.values(), strict=True)]
    if not isinstance(source, Iterable) or isinstance(source, (bytes, Mapping)) or hasattr(source, "read"):
        raise InputError(f"Give a path, a polars or pandas frame, or rows, not {quoted(type(source).__name__)}.")
    rows = list(source)
    if not set(map(type, rows)) <= {tuple, list} and set(map(type, rows)) != {dict}:
        rows = [plain_row(row) for row in rows]
    return iter([records_table(label, lambda: iter([(1, rows)]))])


def plain_row(row: Any) -> Any:
    if hasattr(row, "_asdict"):
        return row._asdict()
    if isinstance(row, Mapping) or hasattr(row, "keys"):
        return dict(row)
    if isinstance(row, Iterable) and not isinstance(row, (str, bytes)):
        return list(row)
    raise InputError(f"A row is a tuple such as ('Ana', 'Ben', 1) or a dict, not {quoted(row)}.")


def file_tables(stream: Stream, request: Request) -> Iterator[Table]:
    # Each reader is imported when it is needed: start-up is a large part of a small run.
    if stream.opening.startswith(b"PAR1"):
        return iter([parquet_table(stream)])
    if stream.opening.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from elocalc.reading.workbooks import workbook_tables

        return workbook_tables(stream)
    if (
        not stream.wide_encoding
        and len(re.findall(rb"[\0-\x08\x0e-\x19]", stream.opening[:4000])) > 4 + len(stream.opening[:4000]) // 50
    ):
        raise InputError(f"{stream.label} is not a results file. Use CSV, Excel, Parquet, JSON, PGN or TRF.")
    if (
        re.match(rb"(?:\xef\xbb\xbf)?\s*(?:\{|\[\s*[\[{])[^\n]*\Z", stream.opening)
        and len(stream.opening) == OPENING_BYTES
    ):
        opening = "["  # One long line of JSON.
    else:
        opening = next(stream.blocks(OPENING_BYTES), b"").decode()
    if not opening.strip():
        raise InputError(f"{stream.label} is empty.")
    if (PGN_TAG.search(opening) and not re.match(r'\s*(\{\s*"|\[\s*\{)', opening)) or ".pgn" in stream.label.lower():
        from elocalc.reading.pgn import pgn_table

        return iter([pgn_table(stream, request.by)])
    if TRF_PLAYER.search(opening):
        from elocalc.reading.trf import trf_table

        return iter([trf_table(stream)])
    if re.match(r'\s*(\{\s*["}]|\[\s*([\[{\]]|\Z))', opening) or re.search(r"\.(nd)?json", stream.label.lower()):
        from elocalc.reading import documents

        return (
            iter([documents.json_lines_table(stream)])
            if documents.is_json_lines(opening)
            else documents.json_tables(stream)
        )
    if opening.startswith("| Rank") and SAVED_IN_MARKDOWN in (
        text := stream.joined(stream.blocks()).decode().replace("\r", "")
    ):
        from elocalc.reading import documents

        return documents.json_tables(stream, text.partition(SAVED_IN_MARKDOWN)[2].rpartition("-->")[0] or "[")
    if opening.lstrip().lower().startswith(("<!doctype", "<html", "<?xml")):
        raise InputError(f"{stream.label} is a web page. Save its table as CSV or Excel.")
    return delimited_tables(stream, opening)


def parquet_table(stream: Stream) -> Table:
    def damaged(error: BaseException) -> InputError:
        cause = str(error).partition("\n")[0]
        return InputError(f"{stream.label} is damaged or cut short ({cause}). Get a whole copy of it.")

    def batches(skip: int, columns: list[int]) -> Iterator[Batch]:
        try:
            yield from table.batches(skip, columns)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            raise damaged(error) from None

    try:
        frame = pl.scan_parquet(stream.whole() if stream.compression else os.path.abspath(stream.path), glob=False)
        table = frame_table(stream.label, frame, describe=lambda: "Parquet")
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise damaged(error) from None
    return replace(table, batches=batches)
