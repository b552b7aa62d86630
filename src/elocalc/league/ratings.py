"""What each way of rating a league gives to `Standings`."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from elocalc.league.roster import Roster
from elocalc.reading.arrays import Array
from elocalc.reading.games import tallied
from elocalc.rules.system import Rules


@dataclass(frozen=True)
class Trace:
    """One value for each seat of `Games.seated()`."""

    before: Array
    after: Array
    expected: Array


class Ratings:
    """`columns` has one value for each player: rating, games, wins and draws (the starting table's included),
    last_played, and whatever else the method knows.
    """

    method = ""

    def __init__(self, roster: Roster, rules: Rules) -> None:
        self.roster, self.rules = roster, rules
        self.columns: dict[str, Any] = {}
        self.notes: list[str] = []
        self.facts: dict[str, Any] = {}

    def trace(self) -> Trace:
        raise NotImplementedError

    def expected(self, first: list[int], second: list[int], neutral: bool) -> float:
        """The first side's expected score. Each side is a list of player numbers."""
        raise NotImplementedError

    def after(self, first: list[int], second: list[int], score: float, neutral: bool) -> list[float | None] | None:
        """The new rating of each of those players after one more game, if the method has one."""
        raise NotImplementedError

    def count_records(self) -> None:
        """For methods that do not replay. In a game of many sides, first place is a win, or a draw if shared."""
        roster, games = self.roster, self.roster.games
        when, last = games.columns.get("when"), roster.stated("last_played", np.nan)
        if seats := games.seats:
            game = seats.game
            best = seats.place == np.minimum.reduceat(seats.place, seats.starts[:-1])[game] if len(games) else game > 0
            leads = np.diff(seats.side, prepend=-1) != 0
            shared = np.bincount(game, best & leads, len(games))[game] > 1
            sides = [(seats.player, best * (2 - shared), None if when is None else when[game])]
        else:
            sides = [(games.a, games.score, when), (games.b, 2 - games.score, when)]
        tally = np.sum([tallied(player, score, roster.size) for player, score, _ in sides], axis=0)
        for player, _, dates in sides:
            if dates is not None:
                latest = np.full(roster.size, np.nan)
                latest[player] = dates  # In order of play, so the last assignment stands.
                last = np.fmax(last, latest)
        for name, counts in (("games", tally.sum(axis=1)), ("wins", tally[:, 2]), ("draws", tally[:, 1])):
            self.columns[name] = roster.stated(name, 0) + counts
        self.columns["last_played"] = last
