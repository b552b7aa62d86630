"""Times whole processes."""

import compileall
import importlib.util
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ELOCALC = shutil.which("elocalc", path=Path(sys.executable).parent)
# A process starts with its parent's peak memory, so a small one stands between.
LAUNCHER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), status)
"""


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def cost(*command):
    seconds, megabytes, status = output(sys.executable, "-S", "-c", LAUNCHER, *command).split()
    if int(status):
        raise RuntimeError(f"Failed: {' '.join(map(str, command))}")
    return Cost(float(seconds), float(megabytes))


def output(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def best_of(runs, *jobs):
    """The jobs take turns, so that a busy machine slows them alike."""
    times = [[job() for job in jobs] for _ in range(runs)]
    return [min(column) for column in zip(*times, strict=True)]


def compile_bytecode():
    packages = Path(importlib.util.find_spec("polars").origin).parents[1]
    for folder in (packages, Path(importlib.util.find_spec("elocalc").origin).parent):
        compileall.compile_dir(folder, quiet=2, workers=0)
