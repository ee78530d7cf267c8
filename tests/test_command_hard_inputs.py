"""Inputs that other tools get wrong, from a file to ranking.csv."""

import numpy as np
import pandas as pd
import pytest
from commands import page, record, refuse, rows, scores, succeed, write

pytestmark = pytest.mark.usefixtures("in_tmp_path")

i = np.arange(1, 201)
u = (37 * i) % 101 + i / 2
TIME, EVENT = np.arange(1, 9), np.array([1, 0, 1, 1, 0, 1, 0, 1])
x = np.array([3, 1, 4, 1, 5, 9, 2, 6])
RESPONSE = "screen t.csv --out out --response y --method"
COX = "screen t.csv --out out --time time --event event --method cox"


def table(**columns):
    pd.DataFrame(columns).rename(index="s{}".format).to_csv("t.csv", index_label="id")


@pytest.mark.parametrize(
    ("feature", "y", "method", "expected"),
    [
        (i + 1e9, i + 2e9, "dc-sis", 1),
        (i + 1e9, u, "dc-sis", 0.6646403609),
        (i + 1e9, u, "sis", 0.705107),
        (1e-12 * i, u, "dc-sis", 0.6646403609),
    ],
)
def test_large_offsets_and_tiny_scales(feature, y, method, expected):
    table(a=feature, y=y)
    succeed(RESPONSE, method)
    assert scores()["a"] == pytest.approx(expected, abs=1e-6 if method == "sis" else 1e-9)


@pytest.mark.parametrize(
    ("feature", "expected"),
    [((1000 * i).astype("int32"), 0.6646403609), ((i % 3).astype("uint8"), 0.0294854832)],
)
def test_integer_types(feature, expected):
    table(y=(1000 * u).astype("int32"))
    np.save("x.npy", feature[:, np.newaxis])
    write("ids.txt", "\n".join(f"s{k}" for k in range(200)))
    succeed(
        "screen x.npy --samples ids.txt --outcomes t.csv --response y --method dc-sis --out out"
    )
    assert scores()["x1"] == pytest.approx(expected, abs=1e-9)


def test_a_constant_is_last_noted_and_never_selected():
    table(flat=np.full(200, 1.2), a=i, y=u)
    succeed(RESPONSE, "dc-sis")
    assert list(rows()[-1].values()) == ["flat", "2", "0.0", "False", "constant"]
    assert "Constant (1):</b> flat" in page()


def test_a_missing_value():
    table(a=np.where(i == 1, np.nan, i), y=u)
    error = refuse(RESPONSE, "dc-sis")
    assert "'a' is missing for sample 's0'; --missing pairwise" in error
    succeed(f"{RESPONSE} dc-sis --missing pairwise")
    assert scores()["a"] == pytest.approx(0.6611099329, abs=1e-9)


def test_a_score_of_zero_is_not_called_unscored():
    table(a=[1, 2, 3, 3, 2, 1, np.nan, np.nan], b=x, y=TIME)
    succeed(f"{RESPONSE} rrcs --missing pairwise")
    assert "Score of 0</dt>\n<dd><b>6 of 8 samples present" in page()


def test_copies_tie_in_column_order_and_a_perfect_predictor_is_first():
    huge = np.where(TIME == 3, 1e6, x)
    table(b=x, a=x, flat=0 * x, huge=huge, perfect=-TIME, time=TIME, event=EVENT)
    succeed(COX)
    found = scores()
    assert [name for name in found if name != "huge"] == ["perfect", "b", "a", "flat"]
    assert found["a"] == found["b"]
    assert np.isfinite(list(found.values())).all()


def test_a_status_coded_1_2_and_a_time_of_zero_change_nothing():
    table(a=x, time=TIME, event=EVENT)
    succeed(COX)
    expected = scores()
    table(a=x, time=TIME - 1, event=EVENT + 1)
    succeed(COX)
    assert (scores(), record()["event_coding"]) == (expected, "2 = event; 1 = censored")
    table(a=x, time=TIME - 2, event=EVENT)
    assert "negative for sample 's0'" in refuse(COX)
    succeed(f"{COX} --time-scale transformed")
    assert scores() == expected


def test_samples_in_another_order():
    write("x.csv", "id,x\na,1\nb,2\nc,3\nd,4\n")
    write("o.csv", "id,y\nd,4\nc,3\nb,2\na,1\n")
    succeed("screen x.csv --outcomes o.csv --response y --method sis --out out")
    assert scores()["x"] == pytest.approx(1)
    assert "higher y" in page()
