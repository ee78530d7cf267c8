"""Every screening method, through Python and the command line, beside the fastest peer.

A method that no other package offers is set beside what an analyst would run in its place: a
Cox fit per column, a Kruskal-Wallis test, or distance correlation.
"""

import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd
import peers
from cases import SIZES, Case, data

import surescreen as ss
from surescreen.screening.catalog import METHODS

KENDALL = "`cor.fk` loop" if peers.RSCRIPT else "`kendalltau` loop"
COX = "`coxph.fit` loop" if peers.RSCRIPT else "lifelines loop"
BY_KIND = {"continuous": "`dcor.rowwise`", "survival": COX, "classes": "`kruskal`"}
BY_METHOD = {"sis": "`r_regression`", "rrcs": KENDALL, "cris": KENDALL}
BY_METHOD |= dict.fromkeys(("cdc", "rcdcs", "dc-erank"), "`dcor.rowwise`")
FLAGS = {
    "continuous": ["--response", "y"],
    "survival": ["--time", "time", "--event", "event"],
    "classes": ["--response", "label"],
}


def cases():
    for n, p in SIZES:
        for tied in (False, True):
            with tempfile.TemporaryDirectory() as folder:
                yield from _of_size(n, p, tied, Path(folder))


def _of_size(n, p, tied, folder):
    X, outcomes = data(n, p, tied)

    @cache
    def peer_time(peer, kind):
        return peers.timed(peer, X, *outcomes[kind])

    @cache
    def write_files():
        ids = pd.Index([f"s{k}" for k in range(n)], name="id")
        columns = {"y": outcomes["continuous"][0], "label": np.where(outcomes["classes"][0], *"ab")}
        columns["time"], columns["event"] = outcomes["survival"]
        pd.DataFrame(columns, ids).to_csv(folder / "outcomes.csv")
        pd.DataFrame(X, ids).add_prefix("g").T.to_csv(folder / "matrix.csv", float_format="%.6g")

    def command(name, kind):
        write_files()
        words = ["screen", "matrix.csv", "--outcomes", "outcomes.csv", *FLAGS[kind]]
        words += ["--method", name, "--out", "results"]
        run = [sys.executable, "-m", "surescreen", *words]
        subprocess.run(run, cwd=folder, check=True, capture_output=True)

    for name, method in METHODS.items():
        kind = "survival" if "survival" in method.outcomes else method.outcomes[0]
        peer, size = BY_METHOD.get(name, BY_KIND[kind]), f"{n} x {p:,}{', tied' * tied}"
        theirs = peer_time(peer, kind)
        in_python = partial(ss.screen, X, *outcomes[kind], method=name, threads=1)
        yield Case(f"Python: {name}, {size}", in_python, peer, theirs)
        yield Case(f"Command: {name}, {size}", partial(command, name, kind), peer, theirs)
