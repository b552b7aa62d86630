"""The players whom the report lists, with their form, movement and peak."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from elocalc.league.standings import Standings
from elocalc.reading.arrays import Array
from elocalc.writing.report.careers import Careers
from elocalc.writing.report.words import shown

MOST_PLAYERS = 2000
FORM_GAMES = 5


@dataclass(frozen=True)
class Listed:
    """`table` is those rows of the leaderboard, with more columns. A group is a ladder, or one pool of a fit."""

    table: pl.DataFrame
    seats: list[Array]  # Each row's, in order of play.
    groups: list[str]


def listed_players(standings: Standings, careers: Careers) -> Listed:
    table = standings.numbered
    keys = [key for key in ("ladder", "pool") if key in table and (key == "ladder" or table[key].n_unique() > 1)]
    place = pl.int_range(pl.len())
    table = table.with_columns(
        group=pl.struct(keys).rle_id() if keys else 0,
        # Where not everyone fits, each ladder has the same share.
        turn=(place.over("ladder") if "ladder" in table else place).rank("ordinal") - 1,
        linked=linked(standings, careers)[table["player"].to_numpy()],
    )
    if careers.has_history:
        table = with_movement(table, careers)
    table = table.filter(pl.col("turn") < MOST_PLAYERS).with_columns(pl.col("group").rle_id())
    seats = careers.seats_of(table["player"].to_numpy())
    peaks = [careers.peak(player, own) for player, own in zip(table["player"], seats, strict=True)]
    forms = ["".join("LDW"[result] for result in careers.result[own[-FORM_GAMES:]]) for own in seats]
    table = table.with_columns(
        *pl.DataFrame(peaks, {"peak": pl.Float64, "peak_game": pl.Int64}, orient="row"),
        form=pl.Series(forms, dtype=pl.String),
    )
    groups = [
        ", ".join(f"Pool {row[key]}" if key == "pool" else shown(row[key] or "(blank)") for key in keys)
        for row in table.unique("group", maintain_order=True).iter_rows(named=True)
    ]
    return Listed(table, seats, groups)


def linked(standings: Standings, careers: Careers) -> Array:
    """Players of one group can be compared if this is equal: games link them, or link each to a starting rating."""
    roster = standings.roster
    pools = roster.pools(standings.ratings.columns["games"] > roster.stated("games", 0))
    return np.where(np.isin(pools, pools[careers.came_rated]), -1, pools)


def with_movement(table: pl.DataFrame, careers: Careers) -> pl.DataFrame:
    """`climb` is the places gained among those who are ranked now."""
    earlier = pl.Series("earlier", careers.earlier_ratings()[table["player"].to_numpy()], nan_to_null=True)
    was = pl.when(pl.col("rank").is_not_null()).then(pl.col("earlier").round(6))
    return table.with_columns(earlier).with_columns(
        climb=was.rank("min", descending=True).over("group").cast(pl.Int64) - pl.col("rank")
    )
