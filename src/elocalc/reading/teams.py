"""Teams written in one cell, as Ana/Ben."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from elocalc.reading.arrays import Array, bounds_of
from elocalc.reading.names import ID_MARK, Players, tidied
from elocalc.reading.vocabulary import Vocabulary


@dataclass(frozen=True)
class Split:
    """Cell c holds the cells `parts[bounds[c] : bounds[c + 1]]`. One that is not a team holds itself."""

    bounds: Array
    parts: Array


def split_teams(cells: Vocabulary, choice: bool | None) -> Split | None:
    """Adds each member to `cells`. Unless `choice` decides, a slash makes a team only where the file shows it."""
    values = cells.values
    if choice is False or not (slashed := values.str.contains("/", literal=True)).any():
        return None
    slashed &= ~values.str.contains(ID_MARK, literal=True)
    lists = values.filter(slashed).str.split("/")
    members = (
        pl.DataFrame({"name": lists})
        .with_columns(place=pl.int_ranges(pl.col("name").list.len()))
        .explode("name", "place")
    )
    if choice is None:
        keys = members.with_columns(name=tidied(members["name"])[1]).filter(pl.col("name") != "")
        alone = keys["name"].is_in(tidied(values.filter(~slashed))[1].implode()).any()
        if not alone and not (keys.group_by("name").agg(pl.col("place").n_unique())["place"] > 1).any():
            return None
    is_team = slashed.to_numpy()
    sizes = np.ones(len(values), np.int64)
    sizes[is_team] = lists.list.len().to_numpy()
    parts = np.repeat(np.arange(len(values), dtype=np.int32), sizes)
    parts[np.repeat(is_team, sizes)] = cells.number(members["name"])
    return Split(bounds_of(sizes), parts) if is_team.any() else None


def members_of(players: Players, split: Split | None) -> tuple[Array, Array]:
    """The players of cell c are `members[bounds[c] : bounds[c + 1]]`."""
    if split:
        return split.bounds, players.of_cell[split.parts]
    return np.arange(len(players.of_cell) + 1), players.of_cell
