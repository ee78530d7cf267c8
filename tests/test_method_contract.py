"""What every method in the registry must do."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import CONTINUOUS, SURVIVAL, features, outcome_for

import surescreen as ss
from surescreen.screening import scoring

pytestmark = pytest.mark.parametrize("method", CONTINUOUS + SURVIVAL)
quick = settings(max_examples=15, deadline=None, derandomize=True, database=None)
seeds, sizes = st.integers(0, 10**6), st.integers(20, 70)


def case(method, seed, n):
    rng = np.random.default_rng(seed)
    X = features(rng, n)
    return rng, X, *outcome_for(method, rng, X)


def assert_same_scores(first, second):
    # A distance correlation of 0 is the root of a rounding error.
    np.testing.assert_allclose(first.scores, second.scores, rtol=1e-7, atol=1e-7)


@quick
@given(seed=seeds, n=sizes)
def test_row_order_does_not_matter(method, seed, n):
    rng, X, y, event = case(method, seed, n)
    rows = rng.permutation(n)
    shuffled = ss.screen(X[rows], y[rows], None if event is None else event[rows], method=method)
    assert_same_scores(shuffled, ss.screen(X, y, event, method=method))


@quick
@given(seed=seeds, n=sizes, scale=st.sampled_from([-1, 1e-12, -37.5, 1e200, -1e-200]))
def test_a_features_units_and_sign_do_not_matter(method, seed, n, scale):
    _, X, y, event = case(method, seed, n)
    assert_same_scores(
        ss.screen(X * scale, y, event, method=method), ss.screen(X, y, event, method=method)
    )


@quick
@given(seed=seeds, n=sizes)
def test_a_large_offset_does_not_matter(method, seed, n):
    _, X, y, event = case(method, seed, n)
    X = np.round(X.clip(-1e3, 1e3) * 1024) / 1024  # exact after the shift
    assert_same_scores(
        ss.screen(X + 1e9, y, event, method=method), ss.screen(X, y, event, method=method)
    )


@quick
@given(seed=seeds, n=sizes, unit=st.sampled_from([365.25, 1 / 12, 1e-9]))
def test_the_outcomes_unit_does_not_matter(method, seed, n, unit):
    _, X, y, event = case(method, seed, n)
    assert_same_scores(
        ss.screen(X, y * unit, event, method=method), ss.screen(X, y, event, method=method)
    )


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, np.int64, np.float32, bool])
def test_number_types_give_the_scores_of_floats(method, dtype):
    rng, X, y, event = case(method, 0, 60)
    X = rng.integers(0, 2 if dtype is bool else 250, X.shape).astype(dtype)
    expected = ss.screen(X.astype(float), y, event, method=method).scores
    np.testing.assert_array_equal(ss.screen(X, y, event, method=method).scores, expected)


def test_a_constant_scores_zero_ranks_last_and_is_never_selected(method):
    _, X, y, event = case(method, 1, 200)
    X[:, 0] = 1.2
    result = ss.screen(X, y, event, method=method, size=X.shape[1])
    assert result.scores[0] == 0
    assert result.ranking[-1] == 0
    assert 0 not in result.selected
    assert result.to_frame()["note"].iloc[-1] == "constant"


def test_copies_tie_in_column_order(method):
    _, X, y, event = case(method, 2, 40)
    result = ss.screen(np.tile(X[:, :1], 1000), y, event, method=method)
    assert len(set(result.scores)) == 1
    np.testing.assert_array_equal(result.ranking, np.arange(1000))


def test_threads_blocks_and_memory_layout_change_nothing(method, monkeypatch):
    rng = np.random.default_rng(3)
    X = features(rng, 50, 40)
    y, event = outcome_for(method, rng, X)
    expected = ss.screen(X, y, event, method=method, threads=1).scores
    monkeypatch.setattr(scoring, "BLOCK_VALUES", 50 * 9)
    frozen = np.asfortranarray(X)
    frozen.flags.writeable = False
    scores = ss.screen(frozen, y, event, method=method, threads=3).scores
    np.testing.assert_array_equal(scores, expected)


def test_pairwise_scores_each_feature_on_its_own_samples(method):
    rng, X, y, event = case(method, 4, 60)
    X = np.tile(X, 3)
    X[rng.random(X.shape) < 0.03] = np.nan
    expected = [
        ss.screen(x[ok], y[ok], None if event is None else event[ok], method=method).scores[0]
        for x, ok in zip(X.T, ~np.isnan(X.T), strict=True)
    ]
    scores = ss.screen(X, y, event, method=method, missing="pairwise").scores
    np.testing.assert_allclose(scores, expected, rtol=1e-12)


def test_a_perfect_predictor_ranks_first_and_an_outlier_stays_finite(method):
    rng = np.random.default_rng(5)
    time = np.arange(1.0, 121.0)
    X = rng.normal(size=(120, 6))
    X[:, 4], X[3, 1] = -time, 1e6
    event = np.arange(120) % 7 != 3 if method in SURVIVAL else None
    result = ss.screen(X, time, event, method=method)
    assert np.isfinite(result.scores).all()
    assert result.ranking[0] == 4
