"""`surescreen fit` and `surescreen predict`."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from commands import cohort, refuse, rows, succeed, write

from surescreen.averaging.api import fit
from surescreen.cli.fit import DEFAULT_METHOD

FIT = "fit x.csv --outcomes o.csv --out model"
PREDICT = "predict model new.csv --out p.csv"


@pytest.fixture(autouse=True)
def data(in_tmp_path):
    return cohort()


def predictions():
    return {row["sample"]: float(row["prediction"]) for row in rows("p.csv")}


@pytest.mark.parametrize("method", [None, "fr"])
def test_predictions_are_the_librarys_in_any_order_and_either_way_round(data, method):
    X, sheet = data
    expected = fit(X, sheet.y, method=method or DEFAULT_METHOD).predict(X)
    succeed(f"{FIT} --response y", *(["--method", method] if method else []))
    assert {row["feature"] for row in rows("model/coefficients.csv")[:2]} == {"g0", "g1"}
    shuffled = X.iloc[::-1, ::-1].assign(other=1.0)
    for new in (shuffled.assign(note="text"), shuffled.T, shuffled.rename(columns=str.upper)):
        new.to_csv("new.csv")
        succeed(PREDICT)
        assert predictions() == pytest.approx(dict(zip(X.index, expected, strict=True)))
    for new in (X.iloc[:1], X.iloc[:1].T):
        new.to_csv("new.csv")
        succeed(PREDICT)
        assert predictions() == pytest.approx({"s0": expected[0]})


def test_the_model_is_plain_json_that_anyone_can_apply(data):
    X, _ = data
    succeed(f"{FIT} --response y")
    succeed("predict model/model.json x.csv --out p.csv")
    model = json.loads(Path("model/model.json").read_text())
    by_hand = model["intercept"] + sum(b * X[name] for name, b in model["coefficients"].items())
    assert predictions() == pytest.approx(by_hand.to_dict())


def test_what_predict_refuses(data):
    X, _ = data
    assert "`surescreen fit` writes it" in refuse(PREDICT)
    succeed(f"{FIT} --response y")
    X.drop(columns="g1").to_csv("new.csv")
    assert "features: 'g1'" in refuse(PREDICT)
    X.assign(g0=np.where(X.index == "s5", np.nan, X.g0)).to_csv("new.csv")
    assert "'g0' is missing or infinite for sample 's5'" in refuse(PREDICT)
    assert "would replace the input" in refuse("predict model x.csv --out x.csv")
    os.mkfifo("pipe")
    assert "not an ordinary file" in refuse("predict model x.csv --out pipe")
    saved = Path("model/model.json").read_text()
    for text, message in (
        (saved.replace('"version": 1', '"version": 2'), "format version 2"),
        (saved[:200], "not a surescreen model"),
        ("[1]", "not a surescreen model"),
    ):
        write("model/model.json", text)
        assert message in refuse(PREDICT)
    assert not Path("p.csv").exists()


def test_what_fit_refuses():
    assert "'kind' has 'tumour'" in refuse(f"{FIT} --response kind")
    assert "--method must be one of 'sma'" in refuse(f"{FIT} --response y --method lasso")
    assert not Path("model").exists()
