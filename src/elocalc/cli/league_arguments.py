"""The options of rate, predict, fit and tune."""

import argparse

from elocalc.cli.arguments import Parser, add_rules_options

ABOUT = {
    "rate": (
        "Everyone's rating, from a results file.",
        "elocalc rate club.xlsx\n  elocalc rate games.csv --k 32 --output league.html\n"
        "  elocalc rate open.trf --rules fide\n  elocalc rate march.csv --start ratings.csv --output ratings.csv",
    ),
    "predict": (
        "The expected score of a pairing, and what each result would change.",
        "elocalc predict club.xlsx --match Ana Ben",
    ),
    "fit": (
        "Ratings that do not depend on the order of the games, with 95% intervals.",
        'elocalc fit engines.pgn --anchor "Engine 1.0=3000" --fit-home',
    ),
    "tune": (
        "The K and home advantage that predict your own games best.",
        "elocalc tune results.csv --output tuning.html",
    ),
}


def league_parser(command: str) -> Parser:
    description, examples = ABOUT[command]
    parser = Parser(
        prog=f"elocalc {command}",
        usage="%(prog)s FILE... [options]",
        description=description,
        epilog=f"examples:\n  {examples}",
    )
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="CSV, Excel, Parquet, JSON, PGN or TRF, compressed or not; - is standard input",
    )
    add = parser.add_argument
    if command == "predict":
        add(
            "--match",
            nargs=2,
            required=True,
            metavar=("A", "B"),
            help="two names, or teams as X/Y; A is at home unless --neutral",
        )
        add("--ladder", metavar="NAME", help="which ladder of --by")
    if command == "fit":
        add(
            "--anchor",
            action="append",
            default=[],
            metavar="NAME=RATING",
            help="hold a player's rating fixed; may be repeated",
        )
        add("--home", metavar="POINTS", help="a known advantage of the home side or White")
        add("--fit-home", action="store_true", help="fit that advantage too")
        add("--no-intervals", action="store_true", help="ratings only, which is quicker")
    add(
        "--initial",
        metavar="RATING",
        help=f"{'the mean of each pool' if command == 'fit' else 'where newcomers start'} (default: 1500)",
    )
    add(
        "--start",
        metavar="FILE",
        help=argparse.SUPPRESS if command == "fit" else "starting ratings, or a table that --output wrote",
    )
    if command in ("rate", "predict"):
        add(
            "--period",
            metavar="SPAN",
            help="rate a period at a time: day, week, month, year, round, all or a number of days",
        )
        add("--one-period", action="store_true", help="under federation rules, take games of over a month as one event")

    add = parser.add_argument_group("reading").add_argument
    add("--columns", metavar="ROLE=COLUMN,...", help="such as a=Home,b=Away,result=5 or winner=W1+W2,loser=L1+L2")
    add("--aliases", metavar="FILE", help="a table of alias and name, to merge spellings")
    order = parser.add_argument_group("dates").add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_const", const=True, help="01/02/2026 is 1 February")
    order.add_argument(
        "--month-first", action="store_const", const=False, dest="day_first", help="01/02/2026 is 2 January"
    )
    add("--encoding", metavar="NAME", help="if not UTF-8, UTF-16 or Windows-1252")
    add("--sheet", action="append", metavar="NAME", help="which sheet of a workbook; may be repeated")
    add(
        "--teams",
        action=argparse.BooleanOptionalAction,
        help="whether X/Y in one cell is a team (default: as the file shows)",
    )
    add("--skip-bad", action="store_true", help="list bad rows and go on")

    add = parser.add_argument_group("the table").add_argument
    add("--as-of", metavar="DATE", help="leave out later games")
    add("--min-games", default=0, metavar="N", help="list players with fewer games unranked")
    add("--active-days", metavar="N", help="list players who have not played for longer unranked")
    add("--by", metavar="COLUMN", help="a separate ladder for each value of a column or PGN tag")
    add("--top", type=int, metavar="N", help="how many players to print (default: all of up to 60, else 30)")
    add(
        "--output",
        "-o",
        action="append",
        default=[],
        metavar="FILE",
        help=".csv, .xlsx, .parquet, .json, .md, or .html for a report; may be repeated",
    )
    add("--history", metavar="FILE", help="each player's rating before and after each game")
    add("--json", action="store_true", help="print JSON")
    if command != "fit":
        add_rules_options(parser, "league")
    return parser
