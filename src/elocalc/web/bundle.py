"""Builds the page: markup, styles, script, the calculator's Python and MicroPython itself, in one file."""

import base64
import hashlib
import json
from pathlib import Path
from string import Template

from elocalc.calculator.chances import gap_sheet
from elocalc.rules.conversion import POOLS
from elocalc.rules.elo import Elo
from elocalc.rules.errors import InputError
from elocalc.web.controls import choices_html, rules_choices, systems
from elocalc.web.markup import table_html
from elocalc.web.translate import translate

FOLDER = Path(__file__).parent


def read(name: str) -> str:
    return (FOLDER / name).read_text("utf-8")


def as_json(data: object) -> str:
    """JSON that cannot end the script element that holds it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def fingerprint(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def build_page() -> str:
    if not (FOLDER / "runtime/micropython.wasm").exists():
        raise InputError("This copy of elocalc lacks the page's Python runtime. Install it again with pip.")
    wasm = base64.b64encode((FOLDER / "runtime/micropython.wasm").read_bytes()).decode()
    # The braces keep the page's names apart from the runtime's.
    script = "\n".join(
        [*map(read, ("runtime/micropython.mjs", "python.js")), "{", read("links.js"), read("page.js"), "}"]
    )
    style = read("base.css") + read("page.css")
    policy = (
        f"default-src 'none'; script-src {fingerprint(script)} 'wasm-unsafe-eval'; style-src {fingerprint(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    gaps = table_html(gap_sheet(Elo()).tables[0], "Expected score by rating gap")
    return Template(read("page.html")).substitute(
        policy=policy,
        style=style,
        rules=choices_html(rules_choices()),
        pools=choices_html(POOLS),
        reference=Template(read("reference.html")).substitute(gaps=gaps),
        systems=as_json(systems()),
        sources=as_json(translate("elocalc.web.importer", "elocalc.web.page")),
        wasm=wasm,
        script=script,
    )
