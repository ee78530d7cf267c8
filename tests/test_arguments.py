"""Slips in the arguments of the public functions."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

import surescreen as ss
from surescreen.averaging.api import fit

X = np.random.default_rng(0).normal(size=(40, 6))
TIME, EVENT = np.exp(X[:, 0]), X[:, 1] < 0.5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"published": "False"}, "published must be True or False"),
        ({"censoring": "cox", "censoring_covariates": np.arange(6) == 3}, "not True or False"),
        ({"adjust": "age"}, "not the name of a column"),
    ],
)
def test_an_option_is_not_taken_for_something_else(options, message):
    with pytest.raises(ValueError, match=message):
        ss.screen(X, TIME, EVENT, method="csir", **options)


@pytest.mark.parametrize("function", [ss.screen, fit])
def test_samples_in_columns_are_recognised(function):
    frame = pd.DataFrame(X).rename(index="s{}".format)
    for data in [(X.T, TIME), (frame.T, frame[0])]:
        with pytest.raises(ValueError, match=r"pass X\.T"):
            function(*data)


def test_an_outcome_of_more_samples_is_joined_even_if_they_number_as_the_features():
    assert ss.screen(pd.DataFrame(X[:5]), pd.Series(X[:6, 2]), method="sis").ranking[0] == 2


def test_a_choice_may_come_from_an_array_as_in_a_grid_search():
    assert ss.screen(X, TIME, missing=np.array(["pairwise"])[0]).ranking[0] == 0


def test_covariates_may_be_sparse():
    dense = np.eye(3)[np.arange(40) % 3]
    scores = (ss.screen(X, TIME, adjust=each).scores for each in (dense, sparse.csr_array(dense)))
    assert_array_equal(*scores)


def test_a_procedure_is_not_a_name():
    with pytest.raises(ValueError, match="must be a Procedure"):
        ss.screen_many(X, TIME, procedures={"a": "sis"})


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"risk": X[:, :2]}, "^risk must have one value"), ({"seed": -1}, "^seed must be")],
)
def test_concordance_blames_the_right_argument(changes, message):
    with pytest.raises(ValueError, match=message):
        ss.concordance(TIME, EVENT, **{"risk": X[:, 0]} | changes)
