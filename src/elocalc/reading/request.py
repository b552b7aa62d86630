"""What the caller says about how to read its files."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from elocalc.reading.streams import Progress


@dataclass(frozen=True)
class Request:
    columns: Mapping[str, str] = field(default_factory=dict)
    wanted: frozenset[str] = frozenset()  # The optional roles that the rules use, and "margin" and "calendar".
    day_first: bool | None = None
    encoding: str | None = None
    skip_bad: bool = False
    teams: bool | None = None  # Whether X/Y in one cell is a team. None leaves it to the file.
    by: str | None = None
    sheets: tuple[str, ...] = ()
    progress: Progress | None = None
