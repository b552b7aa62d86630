"""The most likely strengths, in natural logistic units, by Newton's method with conjugate gradients."""

from dataclasses import dataclass, replace

import numpy as np

from elocalc.league.comparisons import Comparisons
from elocalc.league.graphs import circles
from elocalc.reading.arrays import Array
from elocalc.rules.errors import InputError

NO_CONVERGENCE = "The fit did not converge: the games link the players too thinly. Use elocalc rate, or add games."


@dataclass(frozen=True)
class Curvature:
    """The information matrix of the `free` unknowns. `ridge` pulls each towards its starting value."""

    rows: Comparisons
    weights: Array
    free: Array
    ridge: Array
    diagonal: Array

    def solve(self, target: Array, tolerance: float) -> Array:
        scale = self.free / np.maximum(self.diagonal, 1e-300)
        solution, residual = np.zeros(len(target)), target * self.free
        direction = scale * residual
        size = first = (residual * direction).sum()
        for _ in range(min(20 * len(target), 50_000)):
            if size <= tolerance * tolerance * first or size < 1e-24:
                return solution
            moved = (self.rows.curvature(self.weights, direction) + self.ridge * direction) * self.free
            bend = (direction * moved).sum()
            if not bend > 0:
                break
            solution += size / bend * direction
            residual -= size / bend * moved
            previous, size = size, (residual * residual * scale).sum()
            direction = scale * residual + size / previous * direction
        raise InputError(NO_CONVERGENCE)


def chances(leads: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(0.5 * leads)


def maximise(rows: Comparisons, start: Array, free: Array, ridge: Array) -> tuple[Array, Curvature]:
    strengths, leads = start.copy(), rows.leads(start)
    for _ in range(200):
        expected = chances(leads)
        weights = rows.games * np.maximum(expected * (1 - expected), 1e-12)
        curvature = Curvature(rows, weights, free, ridge, rows.diagonal(weights) + ridge)
        slope = rows.totals(rows.points - rows.games * expected) - ridge * (strengths - start)
        step = curvature.solve(slope, 1e-3)
        moves = rows.leads(step)
        largest = max(moves.max(), -moves.min())
        share = 1.0
        # The logistic's curvature changes by at most e^|move|, so a step under 1 cannot lower the likelihood.
        while share * largest > 1:
            ahead = (moves * (rows.points - rows.games * chances(leads + share * moves))).sum()
            if share * largest < 10 and ahead >= (ridge * (strengths + share * step - start) * step).sum():
                break
            share /= 2
        strengths += share * step
        leads += share * moves
        if np.abs(step).max() < 1e-6:
            return strengths, curvature
    raise InputError(NO_CONVERGENCE)


def softened(rows: Comparisons, pools: Array, anchored: Array) -> tuple[Comparisons, Array]:
    """Rows that have a finite maximum, and which players' ratings rest on the softening.

    The plain maximum exists where everyone in a pool can be reached from everyone else by wins and draws. Elsewhere
    some group won every game against another. One draw is then shared among each such group's games with outsiders.
    """
    assert rows.pairs
    a, b = rows.pairs
    scored, conceded = rows.points > 0, rows.points < rows.games
    anchors = np.flatnonzero(anchored).astype(np.int32)  # Their gaps are given, as if they had drawn each other.
    tails = np.concatenate([a[scored], b[conceded], anchors])
    heads = np.concatenate([b[scored], a[conceded], np.roll(anchors, 1)])
    circle = np.empty(len(pools), np.int32)
    circles(tails.data, heads.data, circle.data)
    across = np.flatnonzero(circle[a] != circle[b])
    own, other, games = circle[a[across]], circle[b[across]], rows.games[across]
    outside = np.bincount(own, games, len(pools)) + np.bincount(other, games, len(pools))
    extra = np.zeros(len(a))
    extra[across] = games / np.minimum(outside[own], outside[other])
    members = np.bincount(circle, minlength=len(pools))[circle]
    largest = np.zeros(len(pools), np.int64)
    np.maximum.at(largest, pools, members)
    is_core = (members == largest[pools]) & (np.bincount(pools, members == largest[pools])[pools] == members)
    return replace(rows, games=rows.games + extra, points=rows.points + extra / 2), (outside[circle] > 0) & ~is_core
