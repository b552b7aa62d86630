"""PyPI's glicko2, a game at a time: python with_glicko2.py FILE HOW_MANY"""

import csv
import json
import sys
from collections import defaultdict

from glicko2 import Player

players = defaultdict(Player)
with open(sys.argv[1], encoding="utf-8") as file:
    rows = csv.reader(file)
    next(rows)
    for *_, first, second, result in rows:
        a, b, score = players[first], players[second], float(result)
        rating, deviation = a.rating, a.rd
        a.update_player([b.rating], [b.rd], [score])
        b.update_player([rating], [deviation], [1 - score])
best = sorted(players, key=lambda name: -players[name].rating)[: int(sys.argv[2])]
print(json.dumps({name: players[name].rating for name in best}))
