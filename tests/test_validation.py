"""Cross-validation of a screen on awkward input."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from surescreen.prediction.validation import cross_validate

N = 60


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    X, batch = rng.normal(size=(N, 40)), rng.integers(0, 9, N)
    return X, X[:, 0] + X[:, 1] + np.cos(2 * batch), batch


def test_covariates_are_joined_to_the_outcomes_index(data):
    X, y, _ = data
    expected = cross_validate(X, y, adjust=X[:, 0], size=1).scores
    found = cross_validate(X, pd.Series(y), adjust=pd.Series(X[:, 0])[::-1], size=1).scores
    assert_array_equal(found, expected)


def test_covariates_keep_their_types_in_the_folds(data):
    X, y, batch = data
    frame = pd.DataFrame({"age": X[:, 0], "site": np.where(batch > 4, "a", "b")})
    for plain, other in [
        (frame, frame.to_numpy().tolist()),
        (pd.Series(batch, dtype="category"), pd.Categorical(batch)),
    ]:
        assert_array_equal(*(cross_validate(X, y, adjust=a).scores for a in (plain, other)))


@pytest.mark.parametrize("count", [N - 1, N + 1])
def test_covariates_of_another_length_are_refused(data, count):
    with pytest.raises(ValueError, match="adjust must have one value for each of the 60"):
        cross_validate(*data[:2], adjust=np.arange(count))


@pytest.mark.parametrize("kind", ["continuous", "classes", "survival"])
def test_a_patient_in_several_rows_does_not_leak_into_the_test_fold(kind):
    rng = np.random.default_rng(1)
    rows = np.repeat(np.arange(N), 3)
    X, y = pd.DataFrame(rng.normal(size=(N, 1000))).iloc[rows], rng.normal(size=N)[rows]
    outcome = {"continuous": [y], "classes": [y > 0], "survival": [np.exp(y), rows % 4 > 0]}
    result = cross_validate(X, *outcome[kind])
    assert result.estimate < result.chance + 0.2


def test_a_class_of_one_patient_cannot_be_spread_over_the_folds(data):
    ids = np.arange(N) // 6
    with pytest.raises(ValueError, match="same ID"):
        cross_validate(pd.DataFrame(data[0], ids), ids == 0)


@pytest.mark.filterwarnings("error::UserWarning")
def test_fewer_censored_samples_than_folds_are_no_concern(data):
    X, y, _ = data
    assert cross_validate(X, np.exp(y), np.arange(N) > 1, size=2).estimate > 0.7


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"y": ["a"] * N}, "y is constant"),
        ({"seed": -1}, "seed must be"),
        ({"event": np.arange(N) < 2, "folds": 2}, "folds=2 leaves fewer than"),
    ],
)
def test_what_cannot_be_validated_is_named(data, changes, message):
    with pytest.raises(ValueError, match=message):
        cross_validate(data[0], **{"y": np.exp(data[1])} | changes)
