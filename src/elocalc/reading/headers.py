"""What column headings mean."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache


def any_of(text: str) -> set[str]:
    return set(text.split())


# The words that tell a game's first side from its second.
PAIRS = {
    "colour": ("white weiss blancs blancas brancas wit bianco", "black schwarz noirs negras pretas zwart nero"),
    "ground": (
        "home host heim local domicile thuis casa",
        "away guest visitor visitors visiting road gast visitante exterieur uit",
    ),
    "left": ("left", "right"),
    "letter": ("a", "b"),
    "number": ("1 one first", "2 two second"),
    "axis": ("x", "y"),
    "corner": ("red r", "blue"),
    "ladder": ("challenger", "defender challenged"),
    "own": ("my your own for", "opponent opp opposition against vs versus gegner"),
    "winner": (
        "winner winners winning w sieger gewinner ganador gagnant",
        "loser losers losing looser l verlierer perdedor perdant",
    ),
}
MARKERS = {word: (pair, side) for pair, sides in PAIRS.items() for side in (0, 1) for word in sides[side].split()}
GROUP_NOUNS = any_of("team teams club side t mannschaft equipe equipo")
NAME_NOUNS = GROUP_NOUNS | any_of(
    "player players p name names model user username fighter engine competitor contestant participant person item "
    "option candidate bot agent driver athlete spieler joueur jugador speler"
)
FILLERS = any_of("the of full ft final total tie neutral")
# What else a column may say about one side.
NOUNS = {
    "member": any_of(
        "1 2 3 4 5 6 7 8 9 10 11 a b c d offense offence defense defence attack attacker defender goalie keeper "
        "striker front back partner"
    ),
    "score": any_of("score scores goals goal points pts runs sets games frames legs wins won win tore punkte goles"),
    "rating": any_of("elo rating rtg rtgi rat uscf dwz"),
    "result": any_of("result res outcome ergebnis resultat resultado risultato uitslag"),
    "id": {"id"},
    "fide_id": {"fideid"},
}
ABBREVIATIONS = {
    **dict.fromkeys(["fthg", "hg", "hgoal"], "home goals"),
    **dict.fromkeys(["ftag", "ag", "vgoal"], "away goals"),
    "gf": "goals for",
    "ga": "goals against",
    "wscore": "w score",
    "lscore": "l score",
}
# A remark in brackets, unless it names a side, and a possessive.
ASIDE = re.compile(r"(?<=[^\d\s])\s*[(\[](?!(?:white|black|home|away|[ab12])[)\]]).*[)\]]|(?<=\d)\s*\(.*\)|['’]s")
GLUED = re.compile(
    f"({'|'.join(word for word in (*MARKERS, 'player', 'team', 'score', 'model', 'fide') if len(word) > 3)})"
    "(team|player|name|score|goals|elo|rating|fideid|id|a|b|one|two)"
)

# The headings of columns about the whole game, without their spaces, the likeliest first.
WINNER = "winner winnername winningteam winningplayer wonby victor sieger gewinner preference choice"
SINGLES = {
    "result": "result res outcome ftr ftresult fulltimeresult gameresult matchresult finalresult ergebnis resultat "
    f"resultado risultato uitslag {WINNER} won win wl wdl score finalscore scoreft ft fulltime matchscore "
    "gamescore scores",
    "date": "date matchdate gamedate dateplayed playedon playedat datetime utcdate datum fecha data day matchday "
    "tourneydate tournamentdate eventdate played when timestamp tstamp startedat starttime startdate start kickoff "
    "endtime createdat created time ts",
    "time": "time utctime starttime kickoff kickofftime gametime matchtime uhrzeit zeit heure hora",
    "round": "round rd rnd roundnumber roundno runde ronde ronda stage gameweek matchday",
    "neutral": "neutral neutralvenue neutralsite neutralground neutralfield isneutral",
    "venue": "venue location ha homeaway wloc",
    "season": "season saison temporada seasonid",
    "k": "k kfactor importance",
    "weight": "weight gameweight matchweight",
    "knockout": "knockout isknockout ko",
    "shootout": "shootout shootoutwinner penalties penaltywinner pens",
    "handicap": "handicap stones",
    "draw": "draw isdraw drawn tie istie tied",
    "status": "status termination comment comments note notes remarks",
    "game": "gameid matchid playid raceid gameno gamenumber matchno matchnumber game match race heat session table",
    "player": "player playername name driver competitor athlete participant user username team",
    "place": "place placing placement position pos finish finishposition rank",
    "points": "points totalpoints score finalscore pts vp victorypoints result outcome won win iswinner",
    "team": "team side",
}
RANKED = {role: {name: rank for rank, name in enumerate(names.split())} for role, names in SINGLES.items()}
STANDINGS = any_of("rank pos position place played pld p gp games wins won w draws d losses lost l points pts rating")

# Words in a result column that name the winning side, whatever the sides' headings.
FIRST_OR_SECOND = (("first", "second"), ("player1", "player2"), ("p1", "p2"), ("team1", "team2"), ("home", "away"))
INITIALS = {"colour": "wb", "ground": "ha", "left": "lr", "letter": "ab", "corner": "rb"}


@lru_cache(maxsize=4096)
def words(heading: str) -> tuple[str, ...]:
    """HomeTeam, home_team and "Home team (name)" are all the same words."""
    letters = unicodedata.normalize("NFKD", heading[:200])
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text).casefold()
    text = ASIDE.sub("", text).replace("who won", "winner").replace("who lost", "loser")
    found: list[str] = []
    for word in re.findall(r"[^\W\d_]+|\d+", text):
        glued = GLUED.fullmatch(word)
        found += glued.groups() if glued else ABBREVIATIONS.get(word, word).split()
    return tuple(found)


def compact(heading: str) -> str:
    return "".join(words(heading))


@dataclass(frozen=True)
class Sided:
    """A column about one side. `kind` is "name" or one of NOUNS, and `noun` the word that says so."""

    column: int
    pair: str
    side: int
    kind: str
    noun: str = ""
    is_group: bool = False  # Whether it speaks of a team or club.


def sided(column: int, heading: str) -> Sided | None:
    parts = list(words(heading))
    marks = [at for at, word in enumerate(parts) if word in MARKERS]
    if not marks or parts in (["w"], ["l"], ["r"], ["for"], ["against"]):
        return None
    if parts[:2] == ["winner", "model"] and len(marks) == 2:  # A model arena's column of ones and zeros.
        return Sided(column, *MARKERS[parts[marks[1]]], "score")
    at = marks[0]
    if MARKERS[parts[at]][0] in ("number", "letter"):  # In "player 1 team A" the side is the team's.
        at = next((mark for mark in marks if mark and parts[mark - 1] in GROUP_NOUNS), at)
    pair, side = MARKERS[parts.pop(at)]
    noun = "".join(word for word in parts if word not in NAME_NOUNS | FILLERS)
    kind = next((kind for kind in NOUNS if noun in NOUNS[kind]), None) if noun else "name"
    return Sided(column, pair, side, kind, noun, bool(set(parts) & GROUP_NOUNS)) if kind else None


def pair_of(heading: str) -> str:
    """The kind of words that head the sides: colour, ground, number and so on."""
    return next((MARKERS[word][0] for word in words(heading) if word in MARKERS), "")


def singles(role: str, header: list[str]) -> list[int]:
    """The columns whose heading can mean `role`, the likeliest first."""
    ranks = [RANKED[role].get(compact(heading)) for heading in header]
    return [at for _, at in sorted((rank, at) for at, rank in enumerate(ranks) if rank is not None)]


def is_heading(text: str) -> bool:
    return len(text) > 1 and (sided(0, text) is not None or any(compact(text) in names for names in RANKED.values()))


def names_winner(heading: str) -> bool:
    return compact(heading) in WINNER.split()


def side_words(first: str, second: str, values: set[str]) -> dict[str, float]:
    """The first side's score for each word that names a winner, given the sides' headings and the column's values."""
    pairs: list[tuple[str, ...]] = [*FIRST_OR_SECOND]
    if not any(re.search(r"\d|^(w|win|l|loss)$", value) for value in values - {"1", "2"}):  # As on a pools coupon.
        pairs.append(("1", "2"))
    if "h" in values or "b" in values:
        pairs.append(("h", "a") if "h" in values else ("a", "b"))
    initials = INITIALS.get(pair_of(first))
    if initials and not (initials == "lr" and "w" in values):  # Beside W, L is a loss.
        swapped = (found := sided(0, first)) and found.side
        pairs.append(tuple(initials[::-1] if swapped else initials))
    own, other = ([word for word in words(side) if word in MARKERS and word.isalpha()] for side in (first, second))
    pairs += [*zip(own[:1], other[:1], strict=False), (compact(first), compact(second))]
    scores = {word: score for pair in pairs for word, score in zip(pair, (1.0, 0.0), strict=True)}
    scores.pop("", None)
    return dict.fromkeys(["x", "t", "equal", "bothbad"], 0.5) | scores
