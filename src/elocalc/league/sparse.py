"""Products with the fit's design matrix: row r holds `shares` for `players`, from `starts[r]` to `starts[r + 1]`."""

from elocalc.reading.arrays import View


def leads(starts: View, players: View, shares: View, strengths: View, out: View) -> None:
    """X·strengths"""
    for row in range(len(out)):
        total = 0.0
        for at in range(starts[row], starts[row + 1]):
            total += shares[at] * strengths[players[at]]
        out[row] = total


def totals(starts: View, players: View, shares: View, values: View, out: View) -> None:
    """Adds Xᵀ·values to `out`."""
    for row in range(len(values)):
        for at in range(starts[row], starts[row + 1]):
            out[players[at]] += shares[at] * values[row]


def curvature(starts: View, players: View, shares: View, weights: View, step: View, out: View) -> None:
    """Adds Xᵀ·W·X·step to `out`, in one pass."""
    for row in range(len(weights)):
        total = 0.0
        for at in range(starts[row], starts[row + 1]):
            total += shares[at] * step[players[at]]
        total *= weights[row]
        for at in range(starts[row], starts[row + 1]):
            out[players[at]] += shares[at] * total


def fill(starts: View, players: View, shares: View, weights: View, size: int, out: View) -> None:
    """Adds Xᵀ·W·X to `out`, a flattened square of `size`."""
    for row in range(len(weights)):
        for at in range(starts[row], starts[row + 1]):
            for other in range(starts[row], starts[row + 1]):
                out[size * players[at] + players[other]] += weights[row] * shares[at] * shares[other]
