"""Products with the fit's design matrix: row r holds `shares` for `players`, from `starts[r]` to `starts[r + 1]`."""


def leads(starts: memoryview, players: memoryview, shares: memoryview, strengths: memoryview, out: memoryview) -> None:
    """X·strengths"""
    for row in range(len(out)):
        total = 0.0
        for at in range(starts[row], starts[row + 1]):
            total += shares[at] * strengths[players[at]]
        out[row] = total


def totals(starts: memoryview, players: memoryview, shares: memoryview, values: memoryview, out: memoryview) -> None:
    """Adds Xᵀ·values to `out`."""
    for row in range(len(values)):
        for at in range(starts[row], starts[row + 1]):
            out[players[at]] += shares[at] * values[row]


def curvature(
    starts: memoryview, players: memoryview, shares: memoryview, weights: memoryview, step: memoryview, out: memoryview
) -> None:
    """Adds Xᵀ·W·X·step to `out`, in one pass."""
    for row in range(len(weights)):
        total = 0.0
        for at in range(starts[row], starts[row + 1]):
            total += shares[at] * step[players[at]]
        total *= weights[row]
        for at in range(starts[row], starts[row + 1]):
            out[players[at]] += shares[at] * total


def fill(
    starts: memoryview, players: memoryview, shares: memoryview, weights: memoryview, size: int, out: memoryview
) -> None:
    """Adds Xᵀ·W·X to `out`, a flattened square of `size`."""
    for row in range(len(weights)):
        for at in range(starts[row], starts[row + 1]):
            for other in range(starts[row], starts[row + 1]):
                out[size * players[at] + players[other]] += weights[row] * shares[at] * shares[other]
