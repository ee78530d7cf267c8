"""Small files, and the command run on them in this process."""

import csv
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd

from surescreen.cli.app import run

MATRIX = "id,a,b\ns1,1.5,10\ns2,2.25,2000\ns3,-3,30\ns4,4,40.5\n"
VALUES = [[1.5, 10], [2.25, 2000], [-3, 30], [4, 40.5]]
SHEET = "id,y\ns4,0.4\ns3,0.3\ns2,0.2\ns1,0.1\n"
IDS = ["s1", "s2", "s3", "s4"]


@dataclass
class Ran:
    status: int
    out: str
    err: str


def surescreen(line, *more):
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = run([*line.split(), *more])
    return Ran(status, out.getvalue(), err.getvalue())


def succeed(line, *more):
    ran = surescreen(line, *more)
    assert ran.status == 0, ran.err
    return ran.out


def refuse(line, *more):
    """Return the one line with which the command refuses its input."""
    ran = surescreen(line, *more)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1), ran
    return ran.err


def write(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def rows(path="out/ranking.csv"):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def scores():
    return {row["feature"]: float(row["score"]) for row in rows()}


def record():
    return json.loads(Path("out/run.json").read_text(encoding="utf-8"))


def page():
    return Path("out/report.html").read_text(encoding="utf-8")


def cohort(n=60, p=30):
    """Write x.csv and o.csv, where g0 raises every outcome and g1 lowers it."""
    rng = np.random.default_rng(0)
    ids = pd.Index([f"s{k}" for k in range(n)], name="id")
    X = pd.DataFrame(rng.normal(size=(n, p)).round(3), ids, [f"g{k}" for k in range(p)])
    y = (2 * X.g0 - 2 * X.g1 + rng.normal(size=n) / 2).round(3)
    sheet = pd.DataFrame(
        {
            "y": y,
            "time": np.exp(-y / 3).round(3),
            "status": (rng.random(n) < 0.8).astype(int),
            "kind": np.where(y > 0, "tumour", "normal"),
            "grade": np.digitize(y, [-1, 1]) + 1,
            "mirror": (X.g0 + rng.normal(size=n) / 20).round(3),
            "batch": rng.choice(["A", "B"], n),
        }
    )
    X.to_csv("x.csv")
    sheet.iloc[::-1].to_csv("o.csv")
    return X, sheet
