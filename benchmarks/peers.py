"""Other packages' ways to score each column. Each gets its data in its own layout, untimed.

Loops over columns are timed on the first few, and scaled up.
"""

import os
import shutil
import subprocess
import tempfile
from functools import cache, partial
from pathlib import Path

import numpy as np
from cases import Seconds, best_time

RSCRIPT = os.environ.get("RSCRIPT") or shutil.which("Rscript")


def dcor_rowwise(X, y, event=None):
    import dcor

    rows = np.ascontiguousarray(X.T)
    options = {"method": "mergesort", "compile_mode": dcor.CompileMode.COMPILE_CPU}
    outcomes = np.tile(y, (len(rows), 1))
    return best_time(partial(dcor.rowwise, dcor.distance_correlation, rows, outcomes, **options))


def r_regression(X, y, event=None):
    from sklearn.feature_selection import r_regression

    return best_time(partial(r_regression, X, y))


def kendalltau(X, y, event=None):
    from scipy.stats import kendalltau

    return _loop(X, 1000, lambda x: kendalltau(x, y))


def kruskal(X, y, event=None):
    from scipy.stats import kruskal

    return best_time(partial(kruskal, X[y], X[~y], axis=0))


def lifelines_cox(X, time, event):
    import pandas as pd
    from lifelines import CoxPHFitter

    frame = pd.DataFrame({"time": time, "event": event})
    return _loop(X, 20, lambda x: CoxPHFitter().fit(frame.assign(x=x), "time", "event"))


def in_r(function, most_columns, X, y, event=None):
    """Time one of the functions of peers.R, within R."""
    columns = X[:, :most_columns]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data")
        np.vstack([y, np.ones(len(y)) if event is None else event, columns.T]).tofile(path)
        command = [RSCRIPT, Path(__file__).with_suffix(".R"), function, path, str(len(y))]
        seconds = subprocess.run(command, check=True, capture_output=True).stdout
    return float(seconds) * X.shape[1] / columns.shape[1]


def _loop(X, count, function):
    columns = np.ascontiguousarray(X.T[:count])
    return best_time(lambda: [function(x) for x in columns]) * X.shape[1] / len(columns)


PEERS = {
    "`r_regression`": r_regression,
    "`dcor.rowwise`": dcor_rowwise,
    "`kendalltau` loop": kendalltau,
    "`kruskal`": kruskal,
    "lifelines loop": lifelines_cox,
    "`cor.fk` loop": partial(in_r, "kendall", 2000),
    "`coxph.fit` loop": partial(in_r, "cox", 2000),
    "`cv.glmnet`": partial(in_r, "lasso", None),
}


def timed(peer, X, *outcome):
    """A function that times a peer when first called."""
    return cache(lambda: Seconds(PEERS[peer](X, *outcome)))
