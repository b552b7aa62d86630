"""What a saved table records of its games, so that carrying on counts none of them twice.

This is a stored format (docs/league.md): the hashes here may never change within a version.
"""

import json
import zlib
from dataclasses import asdict, dataclass

import numpy as np
import polars as pl

from elocalc.reading.arrays import Array
from elocalc.reading.dates import DAY, day_of
from elocalc.reading.games import Games
from elocalc.reading.names import tidied
from elocalc.rules.errors import InputError

VERSION = 1
BASE = 0x9E3779B97F4A7C15
MOST_CHECKPOINTS = 60


@dataclass(frozen=True)
class Ledger:
    """The digest of games h0, h1, ... is the sum of h_i * BASE^i modulo 2^64, so the digests of parts add up."""

    rules: str
    games: int = 0
    digest: str = "0"
    last: int | None = None  # The last game's date, in microseconds since 1970.
    checkpoints: tuple[tuple[int, str], ...] = ()  # The games and digest so far, wherever a later file might start.
    marks: tuple[tuple[int, int, str], ...] = ()  # Place, length and digest of three runs of the last file's games.
    version: int = VERSION

    def __str__(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))


def read_ledger(text: str, label: str) -> Ledger:
    try:
        fields = json.loads(text)
        if fields["version"] > VERSION:
            raise InputError(f"{label} was saved by a newer elocalc. Upgrade to read it.")
        return Ledger(
            str(fields["rules"]),
            int(fields["games"]),
            f"{int(fields['digest'], 16):x}",
            None if fields["last"] is None else int(np.int64(fields["last"])),
            tuple((abs(int(count)), f"{int(digest, 16):x}") for count, digest in fields["checkpoints"]),
            tuple(
                (abs(int(at)), max(int(size), 1), f"{int(digest, 16) % 2**64:x}")
                for at, size, digest in fields["marks"]
            ),
        )
    except InputError:
        raise
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        raise InputError(f"{label}: the saved cell is damaged. Save the table again, or delete that column.") from None


def mixed(values: Array) -> Array:
    """SplitMix64's finaliser."""
    values = values.astype(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        values ^= values >> np.uint64(shift)
        values *= np.uint64(factor)
    values ^= values >> np.uint64(31)
    return values


class Digests:
    """The digest of any run of `games`. A game's hash covers who played, how they were placed, and when."""

    def __init__(self, games: Games, names: pl.Series) -> None:
        keys = tidied(names)[1].cast(pl.Binary).to_list()
        players = mixed(np.fromiter(map(zlib.crc32, keys), np.uint64, len(keys)) + np.uint64(1))
        if games.seats and len(games):
            places = (2 * games.seats.place + 1e-9).clip(-1e15, 1e15).astype(np.int64).view(np.uint64)
            seats = players[games.seats.player] * (2 * places + np.uint64(1))
            hashes = np.add.reduceat(seats, games.seats.starts[:-1])
        else:  # The same sum, for two seats.
            score = games.score.astype(np.uint64) * np.uint64(4)
            hashes = players[games.a] * (np.uint64(9) - score) + players[games.b] * (score + np.uint64(1))
        if "when" in games.columns:
            hashes += games.columns["when"].view(np.uint64)
        self.powers = np.full(len(games) + 1, BASE, np.uint64)
        self.powers[0] = 1
        np.cumprod(self.powers, out=self.powers)
        self.sums = np.zeros(len(games) + 1, np.uint64)
        np.cumsum(mixed(hashes) * self.powers[:-1], out=self.sums[1:])

    def run(self, start: int, stop: int, moved_to: int = 0) -> int:
        """The digest of the games from `start` to `stop`, if the first stood at place `moved_to`."""
        return (int(self.sums[stop]) - int(self.sums[start])) * pow(BASE, moved_to - start, 2**64) % 2**64

    def holds(self, size: int, digest: int) -> bool:
        return bool((self.sums[size:] - self.sums[:-size] == self.powers[:-size] * np.uint64(digest)).any())


def already_held(ledger: Ledger, games: Games, names: pl.Series, label: str) -> int:
    """How many of the first `games` are the saved table's last. Any other overlap is refused."""
    digests = Digests(games, names)

    def opens_with(start: tuple[int, str], stop: tuple[int, str]) -> bool:
        size = stop[0] - start[0]
        return (
            0 < size <= len(games) and digests.run(0, size, start[0]) == (int(stop[1], 16) - int(start[1], 16)) % 2**64
        )

    held = next(
        (ledger.games - point[0] for point in ledger.checkpoints if opens_with(point, (ledger.games, ledger.digest))), 0
    )
    afresh = "Rate all the games again without --start, or give only those that are new."
    when = games.columns.get("when")
    if when is not None and ledger.last is not None and held < len(games) and (first := when[held]) < ledger.last:
        raise InputError(
            f"{label} holds games up to {day_of(ledger.last)}, and these results have one from {day_of(first)} that "
            f"would be counted twice or out of order: a row was changed, entered late or rated before. {afresh}"
        )
    if not held:
        repeated = sum(
            size
            for at, size, digest in ledger.marks
            if (at + size <= len(games) and digests.run(at, at + size) == int(digest, 16))
            or (
                (size >= 24 or (size >= 6 and len(names) > 5) or when is not None)
                and size <= len(games)
                and digests.holds(size, int(digest, 16))
            )
        )
        points = ledger.checkpoints
        if repeated >= 3 or any(
            opens_with(start, stop) and stop[0] - start[0] > 2 for start in points for stop in points
        ):
            raise InputError(
                f"{label} already holds some of these games, but the rest differ, so they would count twice. {afresh}"
            )
    return held


def extended(ledger: Ledger, games: Games, names: pl.Series, held: int) -> Ledger:
    """The ledger after the games of a file whose first `held` were in it already."""
    if held >= len(games):
        return ledger
    digests, when = Digests(games, names), games.columns.get("when")

    def point(stop: int) -> tuple[int, str]:
        return (
            ledger.games + stop - held,
            f"{(int(ledger.digest, 16) + digests.run(held, stop, ledger.games)) % 2**64:x}",
        )

    points = [*ledger.checkpoints, point(held)]
    if when is not None:  # An export "since the last date" repeats that day. One game alone could be a rematch.
        last_day = int(np.searchsorted(when, when[-1] - when[-1] % DAY))
        if last_day > held and (len(games) - last_day > 1 or when[-1] % DAY):
            points.append(point(last_day))
    size = min(max(len(games) // 3, 1), 32)
    starts = sorted({0, (len(games) - size) // 2, len(games) - size})
    return Ledger(
        ledger.rules,
        *point(len(games)),
        last=ledger.last if when is None else int(when[-1]),
        checkpoints=(points[0], *points[1:][-MOST_CHECKPOINTS:]),
        marks=tuple((start, size, f"{digests.run(start, start + size):x}") for start in starts),
    )
