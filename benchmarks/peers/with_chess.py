"""python-chess's read_headers, with Elo in a plain loop: python with_chess.py FILE HOW_MANY"""

import json
import sys
from collections import defaultdict

import chess.pgn

SCORES = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}
ratings = defaultdict(lambda: 1500.0)
with open(sys.argv[1], encoding="utf-8") as file:
    while tags := chess.pgn.read_headers(file):
        white, black = tags["White"], tags["Black"]
        change = 20 * (SCORES[tags["Result"]] - 1 / (1 + 10 ** ((ratings[black] - ratings[white]) / 400)))
        ratings[white] += change
        ratings[black] -= change
print(json.dumps(dict(sorted(ratings.items(), key=lambda item: -item[1])[: int(sys.argv[2])])))
