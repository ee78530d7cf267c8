"""Uno's C, the refit, and validation on held-out samples."""

import numpy as np
import pandas as pd
import plain
import pytest
from samples import EVENT, FEATURE, TIME
from sksurv.metrics import concordance_index_ipcw
from sksurv.util import Surv

import surescreen as ss
from surescreen.prediction.concordance import NoComparablePairs
from surescreen.prediction.refit import logrank_p, refit_cox
from surescreen.prediction.validation import cross_validate


def patients(rng, n, tied=False):
    risk = rng.normal(size=n)
    survival, censoring = rng.exponential(np.exp(-risk)), rng.uniform(0, 4, n)
    time = np.minimum(survival, censoring)
    return (
        (time.round(1), survival <= censoring, risk.round())
        if tied
        else (time, survival <= censoring, risk)
    )


@pytest.mark.parametrize("tau", [None, 1.5])
@pytest.mark.parametrize("n", [20, 300])
def test_scikit_survival_agrees_without_ties(n, tau):
    time, event, risk = patients(np.random.default_rng(n), n)
    outcome = Surv.from_arrays(event, time)
    expected = concordance_index_ipcw(outcome, outcome, risk, tau, tied_tol=0)[0]
    assert ss.concordance(time, event, risk, tau).estimate == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("ties", ["event-first", "simultaneous"])
def test_ties_follow_the_plain_formula(ties):
    time, event, risk = patients(np.random.default_rng(0), 150, tied=True)
    moved = time + 0.01 * (~event & (ties == "event-first"))
    weights = event / plain.kaplan_meier(moved, ~event, moved, before=True) ** 2
    pairs = weights[:, None] * np.less.outer(moved, moved)
    expected = (pairs * (1 + np.sign(np.subtract.outer(risk, risk))) / 2).sum() / pairs.sum()
    assert ss.concordance(time, event, risk, ties=ties).estimate == pytest.approx(expected, 1e-12)


@pytest.mark.parametrize(
    ("time", "event", "risk", "tau", "expected"),
    [
        ([1, 2, 3, 4, 4], [1, 1, 0, 1, 0], [5, 2, 3, 4, 1], 3.5, 5 / 7),
        ([1, 2, 3, 4, 4], [1, 1, 0, 1, 0], [5, 2, 3, 4, 1], None, 29 / 37),
        ([1, 1, 2, 3, 4], [1, 0, 1, 1, 0], [3, 5, 1, 4, 2], 3.5, 17 / 42),
        ([1, 1, 2, 3, 4], [2, 1, 2, 2, 1], [3, 5, 1, 4, 2], 3.5, 17 / 42),
        ([1, 2, 3], [1, 1, 1], [3, 2, 1], None, 1),
    ],
)
def test_small_cases(time, event, risk, tau, expected):
    result = ss.concordance(time, event, risk, tau)
    assert result.estimate == pytest.approx(expected, abs=1e-12)
    assert 0 <= result.lower <= result.estimate <= result.upper <= 1


def test_the_interval_covers_the_truth():
    rng = np.random.default_rng(1)
    risk = rng.normal(size=400_000)
    truth = ss.concordance(
        rng.exponential(np.exp(-risk)), np.ones(len(risk)), risk, 2, perturbations=0
    ).estimate
    results = [ss.concordance(*patients(rng, 150), 2, seed=k) for k in range(1000)]
    assert 0.92 <= np.mean([each.lower <= truth <= each.upper for each in results]) <= 0.98


def test_row_order_and_units_change_nothing_and_pandas_is_joined():
    time, event, risk = patients(np.random.default_rng(2), 80, tied=True)
    shuffled = pd.Series(1e9 + risk).sample(frac=1, random_state=0)
    moved = ss.concordance(pd.Series(365 * time)[::-1], pd.Series(event), shuffled)
    assert vars(moved) == pytest.approx(vars(ss.concordance(time, event, risk)), abs=1e-12)


@pytest.mark.parametrize(
    ("event", "tau"), [([0, 0, 0], None), ([0, 0, 1], None), ([1, 1, 1], 1), ([0, 1, 1], 2)]
)
def test_no_comparable_pair_is_an_error(event, tau):
    with pytest.raises(NoComparablePairs, match="no event"):
        ss.concordance([1, 2, 3], event, [1, 2, 3], tau)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"risk": [1, np.nan, 3]}, "risk is missing or infinite for sample 1"),
        ({"risk": [1, 2]}, "one value for each"),
        ({"time": [-1, 2, 3]}, "time is negative"),
        ({"event": None}, "event is needed"),
        ({"tau": "1"}, "tau must be"),
        ({"perturbations": 1}, "perturbations must be"),
        ({"level": 95}, "level must"),
    ],
)
def test_bad_input_is_named(changes, message):
    with pytest.raises(ValueError, match=message):
        ss.concordance(**{"time": [1, 2, 3], "event": [1, 1, 0], "risk": [1, 2, 3]} | changes)


def test_a_refit_drops_redundant_features_by_name():
    X = np.c_[FEATURE, FEATURE, np.full(8, 1.2)]
    model = refit_cox(X, TIME, EVENT == 1, ["x", "copy", "constant"], ridge=0)
    assert model.dropped == ["copy", "constant"]
    np.testing.assert_allclose(model.coefficients, [-0.055921, 0, 0], atol=1e-5)


def test_a_perfect_predictor_gets_a_finite_fit_by_default():
    risk = refit_cox(-TIME[:, None], TIME, EVENT == 1, ["x"]).risk(-TIME[:, None])
    assert (np.diff(risk) < 0).all()
    assert np.abs(risk).max() < 20
    assert logrank_p(TIME, EVENT == 1, risk > 99) is None


def test_the_influence_of_a_sample_is_the_change_when_it_is_left_out():
    time, event, risk = patients(np.random.default_rng(3), 200)
    X = 5 * risk[:, None]
    full = refit_cox(X, time, event, ["x"], 0, influence=True)
    changes = [
        full.coefficients
        - refit_cox(*(np.delete(a, k, 0) for a in (X, time, event)), "x", 0).coefficients
        for k in range(8)
    ]
    np.testing.assert_allclose(changes, full.influence[:8], rtol=0.2, atol=1e-4)


@pytest.mark.parametrize("kind", ["continuous", "two", "three", "survival"])
def test_cross_validation_finds_signal_and_invents_none(kind):
    rng = np.random.default_rng(4)
    X = rng.normal(size=(150, 2000))

    def validate(index):
        y = index + 0.4 * rng.normal(size=150)
        outcome = {
            "continuous": [y],
            "two": [np.where(y > 0, "high", "low")],
            "three": [np.array(list("abc"))[np.digitize(y, [-0.5, 0.5])]],
            "survival": [np.exp(y), rng.random(150) < 0.7],
        }
        return cross_validate(X, *outcome[kind], size=10)

    signal, noise = validate(X[:, 0]), [validate(rng.normal(size=150)) for _ in range(5)]
    assert signal.estimate > signal.chance + 0.25 > signal.random_estimate + 0.1
    assert np.mean([each.estimate for each in noise]) < signal.chance + 0.06


def test_a_fold_without_pairs_is_undefined_and_the_others_go_on():
    rng = np.random.default_rng(5)
    time = np.arange(40.0)
    event = np.isin(time, [0, 1, 2, 39])
    result = cross_validate(rng.normal(size=(40, 5)), time, event, folds=4, size=1)
    assert np.isnan(result.scores).sum() == 1
    assert result.estimate == pytest.approx(np.nanmean(result.scores))


def test_cross_validated_r2_does_not_depend_on_the_size_of_the_folds():
    rng = np.random.default_rng(6)
    X = rng.normal(size=(80, 50))
    y = X[:, 0] + 0.5 * rng.normal(size=80)
    few, many = (cross_validate(X, y, folds=folds, size=1).estimate for folds in (5, 40))
    assert many == pytest.approx(few, abs=0.03)
