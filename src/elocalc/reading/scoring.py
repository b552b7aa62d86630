"""Each row's result, from whichever columns tell it."""

import re

import numpy as np

from elocalc.reading.headers import MARKERS, SINGLES, side_words, words
from elocalc.reading.names import tidied
from elocalc.reading.outcomes import (
    NO_RESULT,
    not_played,
    read_flag,
    read_outcome,
    read_points,
    read_winners_score,
    tidy,
)
from elocalc.reading.sheet import BAD, SKIPPED, Sheet
from elocalc.reading.vocabulary import Array, Vocabulary
from elocalc.rules.errors import InputError, quoted
from elocalc.rules.results import ADVICE, UNPLAYED_WORDS, Result

# A code is the first side's half points, or from UNPLAYED on a reason why there was no game, or UNREAD.
LOSS, DRAW, WIN, UNPLAYED = 0, 1, 2, 3
REASONS = list(UNPLAYED_WORDS)
BLANK, FORFEIT, UNREAD = (
    UNPLAYED + REASONS.index("no result"),
    UNPLAYED + REASONS.index("forfeit"),
    UNPLAYED + len(REASONS),
)
WINNER_HEADINGS = {
    name for name in SINGLES["result"].split() if re.search("winn|who|by|victor|sieger|pref|choice", name)
}


def code_of(result: Result | None) -> int:
    if result is None:
        return UNREAD
    return UNPLAYED + REASONS.index(result.unplayed) if result.score is None else int(2 * result.score)


def side_kind(sheet: Sheet) -> str:
    """The kind of words that head the sides: colour, ground, number and so on."""
    role = "a" if "a" in sheet.roles else "winner"
    return next((MARKERS[word][0] for word in words(sheet.heading(role)) if word in MARKERS), "")


def named_side(sheet: Sheet, role: str) -> Array:
    """WIN where the cell names a player of the first side, LOSS where one of the second, else UNREAD."""
    keys = Vocabulary()
    cells = keys.number(tidied(sheet.vocabulary["a"].values.str.replace("\x1f.*", ""))[1])
    told = keys.number(tidied(sheet.vocabulary[role].values)[1])
    told = np.where(told == 0, -1, told).take(sheet.codes[role][0])
    first, second = (np.any([cells.take(codes) == told for codes in sheet.codes[side]], axis=0) for side in "ab")
    return np.where(first, WIN, np.where(second, LOSS, UNREAD)).astype(np.uint8)


def from_cell(sheet: Sheet, role: str) -> tuple[Array, Array]:
    """Each row's code, and each distinct value's margin, from a column of results or of winners."""
    values = sheet.values(role)
    heading = "".join(words(sheet.heading(role)))
    is_winner = heading in WINNER_HEADINGS or role == "shootout"
    short = {tidy(value) for value in values if len(value) < 9}
    sides = side_words(sheet.heading("a"), sheet.heading("b"), short)
    if is_winner:
        sides = {word: score for word, score in sides.items() if word not in ("true", "false", "yes", "no")}
        sides |= {"none": 0.5, "nobody": 0.5} | ({"1": 1.0, "2": 0.0, "0": 0.5} if "2" in short else {})
    # Past a thousand values these are names, and only a short one could be anything else.
    results = [
        read_outcome(value, sides) if len(values) < 1000 or not is_winner or len(value) < 14 else None
        for value in values
    ]
    codes = np.array([code_of(result) for result in results], np.uint8)
    if any(result and result.nil_nil for result in results) and is_chess(sheet, values, results):
        codes[[bool(result and result.nil_nil) for result in results]] = FORFEIT
    code = codes.take(sheet.codes[role][0])
    if is_winner or UNREAD in codes:
        named = named_side(sheet, role)
        # Players may be called 1 and 2, or A and B. Their names outrank those words if they explain every winner.
        by_name = is_winner and not ((named == UNREAD) & ((code == WIN) | (code == LOSS))).any()
        if is_winner and not by_name and short - {""} == {"0", "1"} and len(values) < 4:
            raise InputError(
                f"{sheet.table.label}: 0 and 1 in {quoted(sheet.heading(role))} do not say which side won. "
                'If 1 is a win for the first side, rename the column "result".'
            )
        code = np.where((named != UNREAD) & (by_name | (code == UNREAD)), named, code)
    return code, np.array([np.nan if result is None or result.margin is None else result.margin for result in results])


def is_chess(sheet: Sheet, values: list[str], results: list[Result | None]) -> bool:
    if side_kind(sheet) == "colour" or any(re.search(r"½|1/2|[.,]5", value) for value in values):
        return True
    spelled = {
        re.sub(r"\D", "", value)
        for value, result in zip(values, results, strict=True)
        if result and result.score is not None
    }
    return (
        side_kind(sheet) != "ground"
        and spelled - {""} <= {"10", "01", "00"}
        and "team" not in words(sheet.heading("a"))
    )


def points_column(sheet: Sheet, role: str) -> tuple[Array, Array]:
    """Each distinct value's points, and its code if it has none."""
    read = [read_points(value) for value in sheet.values(role)]
    points = np.array([value if isinstance(value, float) else np.nan for value in read])
    return points, np.array([0 if isinstance(value, float) else code_of(value) for value in read], np.uint8)


def from_points(sheet: Sheet) -> tuple[Array, Array]:
    """Each row's code and lead, from the two sides' points."""
    (own, own_codes), (other, other_codes) = points_column(sheet, "a_score"), points_column(sheet, "b_score")
    first, second = sheet.codes["a_score"][0], sheet.codes["b_score"][0]
    lead = own.take(first)
    lead -= other.take(second)
    code = (lead > 0).view(np.uint8) + (lead >= 0)
    if len(odd := np.flatnonzero(np.isnan(lead))):
        x, y = own_codes[first[odd]], other_codes[second[odd]]
        why = np.minimum(np.where(x, x, BLANK), np.where(y, y, BLANK))
        code[odd] = np.where(why < BLANK, why, np.where((x == BLANK) & (y == BLANK), BLANK, UNREAD))
    seen = set(own[~np.isnan(own)]) | set(other[~np.isnan(other)])
    if seen <= {0, 0.5, 1} and (0.5 in seen or side_kind(sheet) == "colour"):
        code[(lead == 0) & (own.take(first) == 0)] = FORFEIT
    return code, lead


def read_scores(sheet: Sheet, needs_margin: bool) -> tuple[Array, Array | None, Array | None]:
    """Each row's code, its margin if that is needed, and where the columns contradict one another."""
    has_points, has_cell = "a_score" in sheet.roles and "b_score" in sheet.roles, "result" in sheet.roles
    code, margin, clash = np.full(sheet.size, WIN, np.uint8), None, None
    if has_cell and "winner" in sheet.roles:
        code = sheet.read("result", lambda text: code_of(read_winners_score(text)), np.uint8)
        margin = sheet.read("result", lambda text: read_winners_score(text).margin) if needs_margin else None
    elif has_cell:
        code, margins = from_cell(sheet, "result")
        margin = margins.take(sheet.codes["result"][0]) if needs_margin else None
    if has_points:
        by_points, lead = from_points(sheet)
        margin = np.abs(lead) if needs_margin else None
        if "winner" in sheet.roles:  # The loser may well have more points, as at golf.
            code = np.where((code == WIN) & (by_points != LOSS) & (by_points < BLANK), by_points, code)
        elif has_cell:
            clash = ((code == WIN) & (by_points == LOSS)) | ((code == LOSS) & (by_points == WIN))
            clash |= (code == DRAW) & ((by_points == WIN) | (by_points == LOSS))
            # A winner at level points won on a tie-break, which rules that use the margin count as a draw.
            stands = (code < BLANK) & (
                (by_points == DRAW) & (not needs_margin) | (by_points >= BLANK) | (code >= UNPLAYED)
            )
            code = np.where(stands | (code == UNREAD), code, by_points)
        else:
            code = by_points
    if "draw" in sheet.roles:
        code[
            sheet.read("draw", lambda text: read_flag(text) == 1 or tidy(text) in ("draw", "tie"), bool) & (code == WIN)
        ] = DRAW
    if "status" in sheet.roles:
        status = np.array([status_code(value) for value in sheet.values("status")], np.uint8)
        if status.any():
            status = status.take(sheet.codes["status"][0])
            code = np.where(status, status, code)
    if needs_margin:
        margin = np.where(code == DRAW, 0.0, np.nan if margin is None else margin)
    return code, margin, clash


def status_code(text: str) -> int:
    """Only a remark that is nothing but the reason counts: "nearly a walkover" was a game."""
    if len(text) > 12 or (" " in text.strip() and "over" not in text):
        return 0
    text = tidy(text)
    result = NO_RESULT if text in ("unplayed", "postponed", "cancelled", "canceled") else not_played(text)
    return code_of(result) if result and not text.startswith("def") else 0


def drop_unplayed(sheet: Sheet, code: Array) -> None:
    for place, reason in enumerate(REASONS):
        sheet.drop(code == UNPLAYED + place, SKIPPED, reason)


def drop_unread(sheet: Sheet, code: Array, clash: Array | None) -> None:
    def explain(row: int) -> str:
        if "result" in sheet.roles and (text := sheet.text("result", row)):
            if re.match(r"\d{4}-\d\d-\d\d", text):
                return f"{quoted(text)} is a date: the spreadsheet changed a score. Format the column as text and type it again."
            names = "".join(words(sheet.heading("result"))) in WINNER_HEADINGS
            return f"{quoted(text)} is " + (
                "neither of the two sides. Give the winner's name, or draw." if names else f"not a result. {ADVICE}"
            )
        return f"{scores(row)} is not a score. Give a number for each side, or leave both blank."

    def scores(row: int) -> str:
        return " to ".join(quoted(sheet.text(role, row)) for role in ("a_score", "b_score"))

    sheet.drop(code == UNREAD, BAD, explain)
    if clash is not None:
        sheet.drop(
            clash,
            BAD,
            lambda row: (
                f"the result {quoted(sheet.text('result', row))} contradicts the score {scores(row)}. Correct one."
            ),
        )
