"""Elo ratings: what a result does to a rating, and what everyone's rating is."""

from elocalc.calculator.chances import chances
from elocalc.calculator.converting import convert
from elocalc.calculator.matches import match
from elocalc.calculator.planning import need, norms
from elocalc.calculator.rating import performances
from elocalc.rules.answer import Rated
from elocalc.rules.egf import Egf
from elocalc.rules.elo import Elo
from elocalc.rules.elo_step import expected_score, update
from elocalc.rules.errors import InputError
from elocalc.rules.fide import Event, Fide, FideBlitz, FideRapid, fide_k
from elocalc.rules.glicko import Glicko, Glicko2, Lichess
from elocalc.rules.sports import Fifa, Football, Nba, Nfl
from elocalc.rules.system import Rules
from elocalc.rules.usatt import Usatt
from elocalc.rules.uschess import UsChess

__version__ = "0.1.0"

__all__ = [
    "Egf",
    "Elo",
    "Event",
    "Fide",
    "FideBlitz",
    "FideRapid",
    "Fifa",
    "Football",
    "Glicko",
    "Glicko2",
    "InputError",
    "Lichess",
    "Nba",
    "Nfl",
    "Rated",
    "Rules",
    "UsChess",
    "Usatt",
    "chances",
    "convert",
    "expected_score",
    "fide_k",
    "match",
    "need",
    "norms",
    "performances",
    "update",
]
