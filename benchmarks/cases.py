"""The jobs to time, each with a peer that computes the same thing from the same data."""

import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import dcor
import numpy as np
from scipy.stats import kendalltau
from sklearn.feature_selection import r_regression

import surescreen as ss


@dataclass
class Case:
    job: str
    ours: Callable
    peer: str
    theirs: Callable
    peer_scale: float = 1  # for a peer that is timed on a share of the columns


def dcor_rowwise(X, y):
    """The peer gets its data in its own layout, untimed."""
    rows = np.ascontiguousarray(X.T)
    return partial(
        dcor.rowwise,
        dcor.distance_correlation,
        rows,
        np.tile(y, (len(rows), 1)),
        method="mergesort",
        compile_mode=dcor.CompileMode.COMPILE_CPU,
    )


def kendall_loop(X, y):
    return [kendalltau(x, y) for x in X.T]


def importing(name):
    return partial(subprocess.run, [sys.executable, "-c", f"import {name}"], check=True)


def continuous(n, p):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, p))
    y = X[:, 0] + rng.normal(size=n)
    size = f"{n} x {p:,}"

    def ours(method, X=X, **options):
        return partial(ss.screen, X, y, method=method, threads=1, **options)

    yield Case(f"DC-SIS, {size}", ours("dc-sis"), "`dcor.rowwise`", dcor_rowwise(X, y))
    yield Case(f"RRCS, {size}", ours("rrcs"), "`kendalltau` loop", partial(kendall_loop, X, y))
    yield Case(f"SIS, {size}", ours("sis"), "`r_regression`", partial(r_regression, X, y))
    holed = np.where(rng.random(X.shape) < 0.02, np.nan, X)
    pairwise = ours("dc-sis", holed, missing="pairwise")
    yield Case(f"DC-SIS, {size}, 2% missing", pairwise, "ours, none missing", ours("dc-sis"))


def cases():
    yield from continuous(200, 20_000)
    yield from continuous(2000, 2000)
    yield Case("`import surescreen`", importing("surescreen"), "`import dcor`", importing("dcor"))
