"""The whole command, from a CSV file to its report, against what a peer needs just to start."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from cases import Case, importing

N, P = 200, 20_000


def cases():
    rng = np.random.default_rng(0)
    samples = pd.Index([f"sample{k}" for k in range(N)], name="id")
    X = pd.DataFrame(rng.normal(size=(N, P)), samples, [f"gene{k}" for k in range(P)])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (X.gene0 + rng.normal(size=N)).rename("y").to_csv(folder / "outcomes.csv")

        def screen(axis):
            matrix = folder / f"{axis}.csv"
            if not matrix.exists():  # written in the first run, which is not timed
                (X.T if axis == "rows" else X).to_csv(matrix, float_format="%.6g")
            flags = ["--outcomes", "outcomes.csv", "--response", "y", "--out", "results"]
            command = [sys.executable, "-m", "surescreen", "screen", matrix, *flags]
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        for axis in ("columns", "rows"):
            job = f"`surescreen screen`, {N} x {P:,} CSV, features in {axis}"
            yield Case(job, partial(screen, axis), "`import dcor`", importing("dcor"))
