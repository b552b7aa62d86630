"""What column headings mean."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache


def table(text: str) -> set[str]:
    return set(text.split())


# The words that tell a game's first side from its second.
PAIRS = {
    "colour": (
        table("white weiss blancs blancas brancas wit bianco"),
        table("black schwarz noirs negras pretas zwart nero"),
    ),
    "ground": (
        table("home host heim local domicile thuis casa"),
        table("away guest visitor visitors visiting road gast visitante exterieur uit"),
    ),
    "left": (table("left"), table("right")),
    "letter": (table("a"), table("b")),
    "number": (table("1 one first"), table("2 two second")),
    "axis": (table("x"), table("y")),
    "corner": (table("red r"), table("blue")),
    "ladder": (table("challenger"), table("defender challenged")),
    "own": (table("my own for"), table("opponent opp opposition against vs versus gegner")),
    "winner": (
        table("winner winners winning w sieger gewinner ganador gagnant"),
        table("loser losers losing looser l verlierer perdedor perdant"),
    ),
}
MARKERS = {word: (pair, side) for pair, sides in PAIRS.items() for side in (0, 1) for word in sides[side]}
GROUP_NOUNS = table("team teams club side t mannschaft equipe equipo")
NAME_NOUNS = GROUP_NOUNS | table(
    "player players p name names model user username fighter engine competitor contestant participant person item option "
    "candidate bot agent driver athlete spieler joueur jugador speler the of full"
)
SCORE_NOUNS = table(
    "score scores goals goal points pts runs sets games frames legs wins won win tore punkte buts goles g"
)
RATING_NOUNS = table("elo rating rtg rtgi rat uscf dwz")
RESULT_NOUNS = table("result res outcome ergebnis resultat resultado risultato uitslag")
MEMBER_WORDS = table(
    "1 2 3 4 5 6 7 8 9 10 11 a b c d offense offence defense defence attack attacker defender goalie keeper striker front back partner"
)
ABBREVIATIONS = {
    "fthg": "home goals", "ftag": "away goals", "hg": "home goals", "ag": "away goals", "gf": "goals for", "ga": "goals against",
    "hgoal": "home goals", "vgoal": "away goals", "wscore": "w score", "lscore": "l score", "wsets": "w sets", "lsets": "l sets",
}  # fmt: skip
GLUED = re.compile(
    f"({'|'.join(word for word in (*MARKERS, 'player', 'team', 'score', 'model', 'fide') if len(word) > 3)})(team|player|name|score|goals|elo|rating|fideid|id|a|b)"
)

# Headings of single columns, without their spaces, the likeliest first.
SINGLES = {
    "result": "result res outcome ftr ftresult fulltimeresult gameresult matchresult finalresult ergebnis resultat resultado "
    "risultato uitslag winner winnername winningteam winningplayer whowon wonby victor sieger gewinner preference choice "
    "won win wl wdl score finalscore ft fulltime matchscore gamescore scores",
    "date": "date matchdate gamedate dateplayed playedon playedat datetime utcdate datum fecha data day matchday tourneydate "
    "tournamentdate eventdate played when timestamp tstamp startedat starttime startdate start kickoff endtime createdat created time ts",
    "time": "time utctime starttime kickoff kickofftime gametime matchtime uhrzeit zeit heure hora",
    "round": "round rd rnd roundnumber roundno runde ronde ronda stage week wk gameweek matchday day",
    "neutral": "neutral neutralvenue neutralsite neutralground neutralfield isneutral",
    "venue": "venue location ha homeaway wloc",
    "season": "season saison temporada seasonid",
    "k": "k kfactor importance",
    "weight": "gameweight matchweight",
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
STANDINGS_WORDS = table(
    "rank pos position place played pld p gp games wins won w draws drawn d losses lost l points pts rating elo gd"
)


@lru_cache(maxsize=4096)
def words(heading: str) -> tuple[str, ...]:
    """HomeTeam, home_team and "Home team (name)" are all the same words."""
    text = "".join(
        letter for letter in unicodedata.normalize("NFKD", heading[:200]) if not unicodedata.combining(letter)
    )
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text).casefold()
    bare = re.sub(r"(?<=\S)\s*[(\[](?!(?:white|black|home|away|[ab12])[)\]]).*[)\]]", " ", text)
    found: list[str] = []
    for word in re.findall(r"[^\W\d_]+|\d+", bare.replace("'s", "")):
        glued = GLUED.fullmatch(word)
        found += glued.groups() if glued else ABBREVIATIONS.get(word, word).split()
    return tuple(found)


@dataclass(frozen=True)
class Sided:
    """A column about one side. `kind` is name, id, member, score, rating, fide_id or result."""

    column: int
    pair: str
    side: int
    kind: str
    grouped: bool  # Whether it names a team or club.


def sided(column: int, heading: str) -> Sided | None:
    parts = list(words(heading))
    marks = [at for at, word in enumerate(parts) if word in MARKERS]
    if not marks or parts in (["w"], ["l"], ["r"], ["for"], ["against"]):
        return None
    if len(marks) == 2 and parts[0] == "winner" and set(parts[1:-1]) & NAME_NOUNS - {"player", "p"}:  # winner_model_a
        return Sided(column, *MARKERS[parts[marks[1]]], "score", False)
    # In "player 1 team A" the side is the team's.
    at = next(
        (
            at
            for at in marks
            if at and parts[at - 1] in GROUP_NOUNS and MARKERS[parts[marks[0]]][0] in ("number", "letter")
        ),
        marks[0],
    )
    pair, side = MARKERS[parts.pop(at)]
    rest = [word for word in parts if word not in NAME_NOUNS and word not in ("ft", "final", "total")]
    kinds = {"name": not rest, "id": rest == ["id"], "fide_id": "".join(rest) == "fideid"}
    if len(rest) == 1:
        nouns = {"member": MEMBER_WORDS, "score": SCORE_NOUNS, "rating": RATING_NOUNS, "result": RESULT_NOUNS}
        kinds |= {kind: rest[0] in nouns[kind] for kind in nouns}
    kind = next(filter(kinds.get, kinds), None)
    return Sided(column, pair, side, kind, bool(set(parts) & GROUP_NOUNS)) if kind else None


def singles(role: str, header: list[str]) -> list[int]:
    """The columns whose heading can mean `role`, the likeliest first."""
    known = SINGLES[role].split()
    joined = ["".join(words(heading)) for heading in header]
    return sorted((at for at, name in enumerate(joined) if name in known), key=lambda at: known.index(joined[at]))


def is_heading(text: str) -> bool:
    return (len(text) > 1 and sided(0, text) is not None) or any(singles(role, [text]) for role in SINGLES)


def side_words(first: str, second: str, values: set[str]) -> dict[str, float]:
    """The words in a result column that name a side as the winner, given the sides' headings and the column's values."""
    found = {
        "first": 1.0,
        "second": 0.0,
        "player1": 1.0,
        "player2": 0.0,
        "p1": 1.0,
        "p2": 0.0,
        "team1": 1.0,
        "team2": 0.0,
    }
    found |= {"a": 1.0, "b": 0.0} if "b" in values and "h" not in values else {}
    found |= (
        {"home": 1.0, "away": 0.0, "h": 1.0, "a": 0.0} if values & {"h", "home", "away"} and "b" not in values else {}
    )
    found |= {"1": 1.0, "2": 0.0, "x": 0.5} if values & {"2", "x"} and "0" not in values else {}
    for score, heading in ((1.0, first), (0.0, second)):
        parts = words(heading)
        found["".join(parts)] = score
        if marker := next((word for word in parts if word in MARKERS and not word.isdigit()), None):
            found[marker] = found[marker[0] if marker[0] in "wblrha" else marker] = score
    if (not values & {"b", "black"} and found.get("w") == 0) or (
        values & {"w"} and "r" not in values and found.get("l") == 1
    ):
        found.pop("w", None), found.pop("l", None)
    found |= {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0, "bothbad": 0.5, "equal": 0.5, "t": 0.5}
    return {word: score for word, score in found.items() if word}
