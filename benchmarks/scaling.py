"""How time and memory grow. The peer is surescreen itself, on more data or fewer threads."""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from timeit import timeit

import numba
import numpy as np
from cases import Case, data

import surescreen as ss
from surescreen.screening.catalog import METHODS

SCALED = ("sis", "dc-sis", "dc-rosis", "rrcs", "cuts", "cox")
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
    for method in SCALED:
        usual = _screen(method, 200, 20_000)
        yield case(f"Scale: {method}, 200 x 20,000", usual, "p x 10", _screen(method, 200, 200_000))
        yield case(f"Scale: {method}, 200 x 20,000", usual, "n x 10", _screen(method, 2000, 20_000))
        large, larger = _screen(method, 10_000, 200), _screen(method, 100_000, 200)
        yield case(f"Scale: {method}, 10,000 x 200", large, "n x 10", larger)


@numba.njit(nogil=True, fastmath=True)
def _arithmetic(repeats):
    values = np.ones(2000)
    for _ in range(repeats):
        values[0] = values.sum() * 1e-300
    return values[0]


def _bare_loop(threads):
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(_arithmetic, [300_000] * 2))


def gains_from_a_second_thread(seconds=20):
    """By method, its gain and that of a loop which shares nothing, timed in turns.

    Two virtual cores may be one real core for seconds on end, and the loop shows that limit.
    """
    for method in SCALED:
        turns = [_screen(method, 200, 20_000, threads) for threads in (1, 2)]
        turns += [partial(_bare_loop, threads) for threads in (1, 2)]
        times, end = [], time.perf_counter() + seconds
        while len(times) < 2 or time.perf_counter() < end:
            times.append([timeit(turn, number=1) for turn in turns])
        one, two, bare_one, bare_two = np.median(times, axis=0)
        yield method, one / two, bare_one / bare_two


def megabytes_for_a_million_features():
    with tempfile.TemporaryDirectory() as folder:
        path, rng = Path(folder, "X.npy"), np.random.default_rng(0)
        X = np.lib.format.open_memmap(path, "w+", np.float64, (200, 1_000_000))
        for row in X:
            rng.random(out=row)
        X.flush()
        command = [sys.executable, "-c", WATCH_MEMORY, path]
        return int(subprocess.run(command, check=True, capture_output=True).stdout)
