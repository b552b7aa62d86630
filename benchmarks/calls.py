"""The calculator's other entries, and opening a report: python benchmarks/calls.py"""

import shutil
import tempfile
import timeit
from pathlib import Path

import inputs
from calculator import in_page
from playwright.sync_api import sync_playwright
from timing import ELOCALC, compile_bytecode, cost

import elocalc
from elocalc.rules.registry import SYSTEMS

HEADER = ("Job", "Time")
FIELD = [2350 + 20 * game for game in range(9)]
NINE = [(opponent, "2-1" if game % 2 else "0-1") for game, opponent in enumerate(FIELD)]
CALLS = {
    "expected_score": lambda: elocalc.expected_score(1500, 1600),
    "need": lambda: elocalc.need(2400, FIELD, 2420),
    "norms": lambda: elocalc.norms(FIELD),
    "performances": lambda: elocalc.performances(NINE),
    "match": lambda: elocalc.match(30, 6, 84),
    "convert": lambda: elocalc.convert(1755, "lichess-blitz"),
}
COMMANDS = ("table", "need 1850 1900 1950 --target 1870", "convert 1500 --from lichess-blitz", "match 30 6 84")


def microseconds(call):
    return 1e6 * min(timeit.repeat(call, number=50, repeat=9)) / 50


def measure():
    for name, call in CALLS.items():
        yield f"`elocalc.{name}`", f"{microseconds(call):.1f} µs"
    times = [microseconds(lambda rules=rules: rules.rate(2400, NINE)) for rules in (system() for system in SYSTEMS)]
    yield "Nine games with their working, under each of the rules", f"{min(times):.0f} to {max(times):.0f} µs"
    times = [min(cost(ELOCALC, *words.split()) for _ in range(5)).seconds * 1000 for words in COMMANDS]
    yield "`elocalc table`, `need`, `convert` and `match`", f"{min(times):.0f} to {max(times):.0f} ms"
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder, "page.html")
        yield "`elocalc web`", f"{min(cost(ELOCALC, 'web', '--output', path) for _ in range(3)).seconds * 1000:.0f} ms"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for games, players in ((100, 20), (50_000, 300), (10_000_000, 200_000)):
            elocalc.write(elocalc.rate(inputs.singles(".csv", games, players, dates=True)), path)
            ready = min(in_page(browser, path.as_uri(), "readyAt") for _ in range(3))
            yield f"Opening a report of {games:,} games ({path.stat().st_size / 1e6:.2f} MB)", f"{ready:.0f} ms"


if __name__ == "__main__":
    compile_bytecode()
    for row in measure():
        print(" | ".join(row))
