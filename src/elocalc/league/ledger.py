"""What a saved table records of its games, so that carrying on counts none of them twice.

This is a stored format (docs/league.md): the hashes here may never change within a version.
"""

import json
import zlib
from collections.abc import Iterator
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
AFRESH = "Rate all the games again without --start, or give only those that are new."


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


def game_hashes(games: Games, players: Array) -> Array:
    """Of who played, how they were placed, and when. `players` has each one's hash."""
    if games.seats:
        places = (2 * games.seats.place + 1e-9).clip(-1e15, 1e15).astype(np.int64).view(np.uint64)
        seats = players[games.seats.player] * (2 * places + np.uint64(1))
        hashes = np.add.reduceat(seats, games.seats.starts[:-1])
    else:  # The same sum, for two seats.
        score = games.score.astype(np.uint64) * np.uint64(4)
        hashes = players[games.a] * (np.uint64(9) - score) + players[games.b] * (score + np.uint64(1))
    return mixed(hashes + games.columns["when"].view(np.uint64) if "when" in games.columns else hashes)


def pieces(count: int) -> Iterator[tuple[int, int, Array]]:
    """Stretches of `count` places, each with BASE to the power of its places."""
    size = max(count // 50, 1 << 15)
    powers = np.cumprod(np.full(min(size, count), BASE, np.uint64))
    for start in range(0, count, size):
        stop = min(start + size, count)
        yield start, stop, powers[: stop - start] * np.uint64(pow(BASE, start - 1, 2**64))


class Digests:
    """The digest of any run of `games`."""

    def __init__(self, games: Games, names: pl.Series) -> None:
        keys = tidied(names)[1].cast(pl.Binary).to_list()
        players = mixed(np.fromiter(map(zlib.crc32, keys), np.uint64, len(keys)) + np.uint64(1))
        self.sums = np.zeros(len(games) + 1, np.uint64)
        for start, stop, powers in pieces(len(games)):
            terms = game_hashes(games.take(slice(start, stop)), players) * powers
            self.sums[start + 1 : stop + 1] = np.cumsum(terms) + self.sums[start]

    def run(self, start: int, stop: int, moved_to: int = 0) -> int:
        """The digest of the games from `start` to `stop`, if the first stood at place `moved_to`."""
        return (int(self.sums[stop]) - int(self.sums[start])) * pow(BASE, moved_to - start, 2**64) % 2**64

    def holds(self, size: int, digest: int) -> bool:
        """Whether any `size` games in a row have this digest."""
        return any(
            (self.sums[start + size : stop + size] - self.sums[start:stop] == powers * np.uint64(digest)).any()
            for start, stop, powers in pieces(len(self.sums) - size)
        )


def already_held(ledger: Ledger, games: Games, names: pl.Series, label: str) -> int:
    """How many of the first `games` are the saved table's last. Any other overlap is refused."""
    digests, when, points = Digests(games, names), games.columns.get("when"), ledger.checkpoints

    def opens_with(start: tuple[int, str], stop: tuple[int, str]) -> bool:
        size, digest = stop[0] - start[0], (int(stop[1], 16) - int(start[1], 16)) % 2**64
        return 0 < size <= len(games) and digests.run(0, size, start[0]) == digest

    def repeats(at: int, size: int, digest: str) -> bool:
        """A short run of undated games could come again by chance, so it counts only in its old place."""
        is_telling = size >= 24 or (size >= 6 and len(names) > 5) or when is not None
        in_place = at + size <= len(games) and digests.run(at, at + size) == int(digest, 16)
        return in_place or (is_telling and size <= len(games) and digests.holds(size, int(digest, 16)))

    held = next((ledger.games - point[0] for point in points if opens_with(point, (ledger.games, ledger.digest))), 0)
    if when is not None and ledger.last is not None and held < len(games) and (first := when[held]) < ledger.last:
        raise InputError(
            f"{label} holds games up to {day_of(ledger.last)}, and these results have one from {day_of(first)} that "
            f"would be counted twice or out of order: a row was changed, entered late or rated before. {AFRESH}"
        )
    if not held and (
        sum(mark[1] for mark in ledger.marks if repeats(*mark)) > 2
        or any(stop[0] - start[0] > 2 and opens_with(start, stop) for start in points for stop in points)
    ):
        raise InputError(f"{label} holds some of these games, but the rest differ, so they would count twice. {AFRESH}")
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
