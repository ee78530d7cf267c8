"""The interface of `screen`: inputs as users hold them, results, and errors."""

import numpy as np
import pandas as pd
import pytest
from samples import CONTINUOUS, EVENT, FEATURE, INDEX, SCRAMBLED, SURVIVAL, TIME

import surescreen as ss


@pytest.mark.parametrize(
    ("x", "y", "method", "expected"),
    [
        (INDEX + 1e9, INDEX + 2e9, "dc-sis", 1),
        (INDEX + 1e9, SCRAMBLED, "dc-sis", 0.6646403609),
        (1e-12 * INDEX, SCRAMBLED, "dc-sis", 0.6646403609),
        (np.int32(1000 * INDEX), np.int32(1000 * SCRAMBLED), "dc-sis", 0.6646403609),
        (np.uint8(INDEX % 3), SCRAMBLED, "dc-sis", 0.0294854832),
    ],
)
def test_offsets_scales_and_integer_types(x, y, method, expected):
    assert ss.screen(x, y, method=method).scores[0] == pytest.approx(expected, abs=1e-10)


def test_pearson_with_a_large_offset():
    score = ss.screen(INDEX + 1e9, SCRAMBLED, method="sis").scores[0]
    assert score == pytest.approx(0.705107, abs=5e-7)


@pytest.mark.parametrize("dtype", ["float64", "Int64", "object"])
def test_a_missing_value_is_named_or_left_out(dtype):
    X = pd.DataFrame({"whole": INDEX, "holed": pd.Series([None, *INDEX[1:]], dtype=dtype)})
    with pytest.raises(ValueError, match="column 'holed' is missing for sample 0"):
        ss.screen(X, SCRAMBLED)
    result = ss.screen(X, SCRAMBLED, method="dc-sis", missing="pairwise")
    np.testing.assert_allclose(result.scores, [0.6646403609, 0.6611099329], atol=1e-10)
    assert result.notes == {1: "199 of 200 samples present"}


def test_masked_values_are_missing():
    with pytest.raises(ValueError, match="column 0 is missing for sample 5"):
        ss.screen(np.ma.masked_equal(FEATURE, 9), TIME)


def test_features_with_too_little_data_are_noted_and_not_selected():
    X = np.tile(FEATURE, (4, 1)).T
    X[:, 0], X[2:, 1], X[EVENT == 1, 2] = np.nan, np.nan, np.nan
    result = ss.screen(X, TIME, EVENT, missing="pairwise")
    assert result.selected.tolist() == [3]
    assert result.notes == {
        0: "only 0 of 8 samples present",
        1: "only 2 of 8 samples present",
        2: "fewer than 2 events where present",
    }


def test_a_constant_response_scores_zero_and_selects_nothing():
    result = ss.screen(FEATURE, np.ones(8))
    assert (result.scores.tolist(), result.selected.tolist()) == ([0], [])
    assert result.notes == {0: "the outcome is constant"}


def test_result_describes_the_ranking():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(100, 50))).add_prefix("g")
    before = X.copy()
    result = ss.screen(X, X["g7"] * 2 + X["g30"] ** 2)
    frame = result.to_frame()
    assert result.method == "dc-rosis"
    assert list(frame) == ["feature", "rank", "score", "selected", "note"]
    assert frame["feature"][0] == "g7"
    assert frame["rank"].tolist() == list(range(1, 51))
    assert frame["score"].is_monotonic_decreasing
    assert frame["selected"].tolist() == [True] * 21 + [False] * 29  # floor(100 / ln 100)
    np.testing.assert_array_equal(result.selected, result.ranking[:21])
    assert "dc-rosis keeps 21 of 50 features: 'g7'" in repr(result)
    pd.testing.assert_frame_equal(X, before)


def test_screen_many_equals_screen():
    X = np.random.default_rng(1).normal(size=(200, 30))
    results = ss.screen_many(X, SCRAMBLED, procedures={m: ss.Procedure(m) for m in CONTINUOUS})
    for method, result in results.items():
        np.testing.assert_array_equal(result.scores, ss.screen(X, SCRAMBLED, method=method).scores)


@pytest.mark.parametrize("method", SURVIVAL)
def test_all_ways_to_pass_survival_agree(method):
    from sksurv.util import Surv

    expected = ss.screen(FEATURE, TIME, EVENT, method=method)
    assert expected.event_coding == "1 = event, 0 = censored"
    for outcome in [
        (TIME, EVENT == 1),
        (TIME.tolist(), EVENT + 1),
        (pd.DataFrame({"months": TIME, "status": EVENT}),),
        (pd.DataFrame({"status": EVENT + 1, "months": TIME}),),
        (np.column_stack([TIME, EVENT]),),
        (Surv.from_arrays(EVENT, TIME),),
    ]:
        assert ss.screen(FEATURE, *outcome, method=method).scores == expected.scores
    assert ss.screen(FEATURE, TIME, EVENT + 1).event_coding == "2 = event, 1 = censored"


@pytest.mark.parametrize("method", SURVIVAL)
def test_zero_times_are_fine_and_negative_ones_must_be_declared(method):
    expected = pytest.approx(ss.screen(FEATURE, TIME, EVENT, method=method).scores)
    assert ss.screen(FEATURE, TIME - 1, EVENT, method=method).scores == expected
    with pytest.raises(ValueError, match="negative for sample 'a'"):
        ss.screen(pd.Series(FEATURE, list("abcdefgh")), TIME - 2, EVENT, method=method)
    declared = ss.screen(FEATURE, TIME - 2, EVENT, method=method, time_scale="transformed")
    assert declared.scores == expected


def test_pandas_input_is_joined_by_id():
    X = pd.DataFrame({"x": [1, 2, 4, 8]}, index=list("abcd"))
    y = pd.Series({"d": 8, "b": 2, "extra": 0, "c": 4, "a": 1})
    assert ss.screen(X, y, method="sis").scores[0] == pytest.approx(1)
    time, event = pd.Series(TIME), pd.Series(EVENT)
    expected = ss.screen(FEATURE, TIME, EVENT).scores
    assert ss.screen(pd.Series(FEATURE), time[::-1], event.sample(8)).scores == expected
    assert ss.screen(FEATURE, time, event[::-1]).scores == expected


NAMED = pd.DataFrame({"x": FEATURE}, index=list("abcdefgh"))


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((NAMED, pd.Series(TIME)), {}, "y has no row for sample 'a'"),
        ((NAMED, pd.Series(TIME, list("aabcdefg"))), {}, "'a' is repeated"),
        ((NAMED.assign(sex=list("mfmfmfmf")), TIME), {}, "column 'sex' must hold numbers"),
        ((NAMED.assign(z=[1, 2, "3", 4, 5, 6, 7, 8]), TIME), {}, "sample 'c' has '3'"),
        ((NAMED.assign(day=pd.Timestamp(0)), TIME), {}, "column 'day' must hold real numbers"),
        ((NAMED.replace(9, np.inf), TIME), {"missing": "pairwise"}, "infinite for sample 'f'"),
        ((NAMED, np.where(TIME == 2, np.nan, TIME)), {}, "y is missing .* for sample 'b'"),
        ((NAMED, TIME[1:]), {}, "each of the 8 samples"),
        ((FEATURE * 1j, TIME), {}, "real numbers"),
        ((np.empty((8, 0)), TIME), {}, "no features"),
        ((np.ones((8, 2, 2)), TIME), {}, "shape"),
        ((FEATURE[:2], TIME[:2]), {}, "at least 3 samples"),
        ((FEATURE, TIME, 0 * EVENT), {}, "at least 2 events .* has 0"),
        ((FEATURE, TIME, TIME == 1), {}, "at least 2 events .* has 1"),
        ((FEATURE, TIME, TIME % 3), {}, "event must be coded"),
        ((FEATURE, np.column_stack([TIME, TIME])), {}, "exactly one must be a status"),
        ((FEATURE, np.column_stack([TIME, EVENT]), EVENT), {}, "event must not be given"),
        ((FEATURE, TIME), {"method": "dcor"}, "'dcor' is unknown; choose from 'sis'"),
        ((FEATURE, TIME), {"method": "rcdcs"}, "need event="),
        ((FEATURE, TIME, EVENT), {"method": "sis"}, "not for survival outcomes"),
        ((FEATURE, TIME), {"size": 0}, "size must be"),
        ((FEATURE, TIME), {"size": 2.5}, "size must be"),
        ((FEATURE, TIME), {"threads": -1}, "threads must be"),
        ((FEATURE, TIME), {"missing": "drop"}, "missing must be"),
    ],
)
def test_unusable_input_is_named(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        ss.screen(*arguments, **options)


def test_dlbcl_loads():
    cohort = ss.datasets.load_dlbcl()
    assert cohort.X.shape == (240, 7399)
    assert cohort.event.mean() == 0.575
    assert (cohort.time == 0).sum() == 5
