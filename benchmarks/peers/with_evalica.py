"""evalica at its quickest: python with_evalica.py elo|fit|tight-fit FILE HOW_MANY"""

import json
import sys

import evalica
import numpy as np
import pandas as pd

method, path, count = sys.argv[1:]
games = pd.read_csv(path, engine="pyarrow")
if "date" in games and not games["date"].is_monotonic_increasing:
    games = games.sort_values("date", kind="stable")
codes, names = pd.factorize(pd.concat([games["a"], games["b"]], ignore_index=True))
kinds = np.array([evalica.Winner.Y, evalica.Winner.Draw, evalica.Winner.X], object)
columns = codes[: len(games)], codes[len(games) :], kinds[(2 * games["result"].to_numpy()).astype(int)].tolist()
index = pd.RangeIndex(len(names))
if method == "elo":
    ratings = evalica.elo(*columns, index=index, initial=1500, k=20).scores
else:
    care = {"tolerance": 1e-12, "limit": 100_000} if method == "tight-fit" else {}
    ratings = 400 * np.log10(evalica.bradley_terry(*columns, index=index, **care).scores)
    ratings += 1500 - ratings.mean()
ratings = ratings.head(int(count))
print(json.dumps(dict(zip(names[ratings.index], ratings, strict=True))))
