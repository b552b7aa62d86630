"""What else a row says of its game: when it was played, where, and for how much."""

import re
from collections.abc import Callable

import numpy as np

from elocalc.reading import dates, scoring
from elocalc.reading.arrays import Array, looked_up
from elocalc.reading.headers import pair_of
from elocalc.reading.order import filled_down, round_ranks, sort_order
from elocalc.reading.outcomes import VENUES, read_flag, read_points, tidy
from elocalc.reading.request import Request
from elocalc.reading.sheet import BAD, Sheet
from elocalc.rules.errors import InputError, quoted

ORDERS = ("day first", "month first")


def read_when(sheet: Sheet, request: Request) -> tuple[Array | None, Array | None, str]:
    """Each row's date and time, the rows whose date cannot be read, and which of day and month stands first."""
    if "date" not in sheet.roles or not sheet.size:
        return None, None, ""
    readings, order = sheet.dates.readings(), ""
    if len(readings) > 1:
        choice = (
            int(request.day_first is False) if request.day_first is not None else day_or_month(sheet, readings, request)
        )
        readings, order = [readings[choice]], ORDERS[choice]
    when, unread = readings[0], None
    if when.min() <= dates.BLANK:
        unread = when == dates.BAD
        if when.max() <= dates.BLANK:
            return None, unread, order
        when = filled_down(when, when > dates.BLANK)
    if "time" in sheet.roles:
        time = sheet.read("time", dates.read_time, np.int64)
        when = np.where((time == dates.BAD) | (when % dates.DAY != 0), when, when + time)
    return when, unread, order


def day_or_month(sheet: Sheet, readings: list[Array], request: Request) -> int:
    faults = [np.count_nonzero(when == dates.BAD) for when in readings]
    if faults[0] != faults[1]:
        return int(faults[1] < faults[0])
    known = (readings[0] > dates.BLANK) & (readings[1] > dates.BLANK)
    day_first, month_first = (when[known] for when in readings)
    order = sort_order([day_first])
    steps = np.diff(month_first if order is None else month_first[order])
    if (steps < 0).any() or ("calendar" in request.wanted and known.any()):
        row = int(np.flatnonzero(readings[0] != readings[1])[0])
        matters = "they order the games differently" if (steps < 0).any() else "the calendar matters here"
        raise InputError(
            f"{sheet.where(row)}: {quoted(sheet.dates.text(row))} and the other dates can be read day first or month "
            f"first, and {matters}. Add --day-first or --month-first."
        )
    return int(known.any() and np.ptp(month_first) < np.ptp(day_first))  # Games cluster in time.


def drop_undated(sheet: Sheet, unread: Array | None, order: str) -> None:
    how = f" that reads {order}, like the others" if order else ""
    if unread is not None:
        sheet.drop(
            unread, BAD, lambda row: f"{quoted(sheet.dates.text(row))} is not a date{how}. Write it as 2026-03-31."
        )
    if "time" in sheet.roles:
        unread = sheet.read("time", lambda text: dates.read_time(text) == dates.BAD, bool)
        sheet.drop(unread, BAD, lambda row: f"{quoted(sheet.text('time', row))} is not a time. Write it as 19:30.")


def amount(blank: float, low: float, high: float) -> Callable[[str], float | None]:
    def read(text: str) -> float | None:
        if not text.strip():
            return blank
        value = read_points(text)
        return value if isinstance(value, float) and low <= value <= high else None

    return read


def read_rating(text: str) -> float | None:
    """0 for an unrated player."""
    text = tidy(text)
    if re.fullmatch(r"[-?*\s]*|unr\w*\.?|n/?a|none|nan|null", text):
        return 0.0
    return amount(0.0, 0, 1e5)(re.sub(r"\s*[/p]\s*\d+$|[*?a-z]$", "", text))


def read_neutral(text: str) -> float | None:
    flag = 1.0 if tidy(text) == "neutral" else read_flag(text)
    return None if flag is None else 1 - flag


# Role: the column of `Games` that it fills, its reader, and what it must hold.
DETAILS: dict[str, tuple[str, Callable[[str], float | None], str]] = {
    "venue": ("home", lambda text: VENUES.get(tidy(text) or "home"), "home, away or neutral"),
    "neutral": ("home", read_neutral, "yes or no"),
    "knockout": ("knockout", read_flag, "yes or no"),
    "k": ("k", amount(0.0, 1e-9, 1e6), "a number above 0"),
    "weight": ("weight", amount(1.0, 0, 1e6), "a number from 0"),
    "handicap": ("handicap", amount(0.0, -9, 9), "a number of stones, up to 9"),
    "a_rating": ("a_rating", read_rating, "a rating"),
    "b_rating": ("b_rating", read_rating, "a rating"),
}


def read_detail(sheet: Sheet, role: str) -> Array:
    name, reader, what = DETAILS[role]
    values, heading = sheet.read(role, reader), sheet.heading(role) or role
    sheet.drop(np.isnan(values), BAD, lambda row: f"{quoted(sheet.text(role, row))} under {heading} is not {what}.")
    return np.nan_to_num(values).astype(np.int8) if name in ("home", "knockout", "handicap") else values


def read_details(sheet: Sheet) -> dict[str, Array]:
    columns = {DETAILS[role][0]: read_detail(sheet, role) for role in DETAILS if role in sheet.roles}
    if "handicap" in columns and pair_of(sheet.heading("a")) == "colour":  # Black takes the stones.
        columns["handicap"] = -columns["handicap"]
    if "shootout" in sheet.roles and "a" in sheet.roles:
        code = scoring.from_cell(sheet, "shootout").code
        code[sheet.read("shootout", lambda text: read_flag(text) == 0, bool)] = scoring.BLANK
        sheet.drop(
            code == scoring.UNREAD,
            BAD,
            lambda row: (
                f"{quoted(sheet.text('shootout', row))} does not say who won the shoot-out. Give the winner's name."
            ),
        )
        columns["shootout"] = np.where(code <= scoring.WIN, code.astype(np.int8) - 1, 0).astype(np.int8)
    for role in ("season", "ladder", "identity"):
        if role in sheet.roles:
            codes = sheet.codes[role][0]
            columns[role] = filled_down(codes, codes != 0) if role == "season" else codes
    if "round" in sheet.roles:
        ranks = round_ranks(sheet.values("round"))
        if len(set(ranks[~np.isnan(ranks)])) > 1:
            ranks = looked_up(ranks, sheet.codes["round"][0])
            columns["round"] = filled_down(ranks, ~np.isnan(ranks))
    return columns


def goes_by_round(sheet: Sheet) -> bool:
    """A PGN of one event in which every game has its own numbered round: its dates are often the broadcast's."""
    if "event" not in sheet.roles or "round" not in sheet.roles:
        return False
    rounds = [text for text in sheet.values("round") if re.fullmatch(r"[0-9]+(\.[0-9]+)*", text.strip())]
    # Lichess names each game of a broadcast "Round 1: White - Black", in one game's Event or in all.
    events = {re.sub(r"^Round \d+: .*", "", event) for event in sheet.values("event")} - {"", "?"}
    return len(rounds) == sheet.size and len(events) <= 1
