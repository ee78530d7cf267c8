"""How time and memory grow. The peer is surescreen itself, on more data or fewer threads."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from cases import Case, data

import surescreen as ss
from surescreen.screening.catalog import METHODS

# The anonymous part of the resident memory leaves out the mapped file. Linux only.
WATCH_MEMORY = """
import re, sys, numpy as np, surescreen as ss
seen = []
def look(done, total):
    seen.append(int(re.search(r"RssAnon:\\s+(\\d+)", open("/proc/self/status").read())[1]))
X = np.load(sys.argv[1], mmap_mode="r")
result = ss.screen(X, X[:, 0] + X[:, 1], progress=look)
look(0, 0)
print(max(seen) // 1024)
"""


def _screen(method, n, p, threads=1):
    X, outcomes = data(n, p)
    outcome = outcomes[METHODS[method].outcomes[0]]
    return partial(ss.screen, X, *outcome, method=method, threads=threads)


def cases():
    case = partial(Case, rounds=3)
    for method in ("sis", "dc-sis", "rrcs", "cuts", "cox"):
        usual = _screen(method, 200, 20_000)
        yield case(
            f"Scale: {method}, 2 threads", _screen(method, 200, 20_000, 2), "1 thread", usual
        )
        yield case(f"Scale: {method}, 200 x 20,000", usual, "p x 10", _screen(method, 200, 200_000))
        yield case(f"Scale: {method}, 200 x 20,000", usual, "n x 10", _screen(method, 2000, 20_000))
        large, larger = _screen(method, 10_000, 200), _screen(method, 100_000, 200)
        yield case(f"Scale: {method}, 10,000 x 200", large, "n x 10", larger)


def megabytes_for_a_million_features():
    with tempfile.TemporaryDirectory() as folder:
        path, rng = Path(folder, "X.npy"), np.random.default_rng(0)
        X = np.lib.format.open_memmap(path, "w+", np.float64, (200, 1_000_000))
        for row in X:
            rng.random(out=row)
        X.flush()
        command = [sys.executable, "-c", WATCH_MEMORY, path]
        return int(subprocess.run(command, check=True, capture_output=True).stdout)
