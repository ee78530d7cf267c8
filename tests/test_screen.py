"""The interface of `screen`: inputs as users hold them, results, and errors."""

import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
from samples import CONTINUOUS, EVENT, FEATURE, INDEX, SCRAMBLED, TIME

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


def test_screen_many_reads_two_numbers_as_each_method_needs():
    X, y = np.random.default_rng(1).normal(size=(200, 30)), 5 * (SCRAMBLED > 90)
    results = ss.screen_many(X, y, procedures={m: ss.Procedure(m) for m in ("sis", "auto")})
    assert [(r.method, r.outcome) for r in results.values()] == [
        ("sis", "continuous"),
        ("mv", "classes"),
    ]
    np.testing.assert_allclose(results["sis"].scores, abs(np.corrcoef(X.T, y)[-1, :-1]))


@pytest.mark.parametrize(
    ("y", "options", "classes"),
    [
        (list("babababa"), {}, ("a", "b")),
        (EVENT == 1, {}, (False, True)),
        (pd.Series(EVENT == 1, dtype="boolean"), {}, (False, True)),
        (EVENT * 2.5, {}, (0, 2.5)),
        (pd.Series(list("abcabcab"), dtype="string"), {}, ("a", "b", "c")),
        (pd.Categorical(TIME % 3, categories=[2, 9, 0, 1]), {}, (2, 0, 1)),
        (pd.DataFrame({"y": pd.Categorical(TIME % 3)}), {}, (0, 1, 2)),
        (TIME % 3, {"outcome": "classes"}, (0, 1, 2)),
        (TIME % 3, {}, None),
        (EVENT, {"outcome": "continuous"}, None),
    ],
)
def test_labels_are_told_from_numbers(y, options, classes):
    result = ss.screen(FEATURE, y, **options)
    assert result.classes == classes
    expected = ("mv", "classes") if classes else ("dc-rosis", "continuous")
    assert (result.method, result.outcome) == expected


def test_direction_is_toward_a_higher_response_a_higher_hazard_or_the_second_class():
    X = np.column_stack([INDEX, -INDEX, np.ones(200), (INDEX - 100.5) ** 2])
    late = np.where(INDEX > 100, "late", "early")
    for outcome, sign in [
        ((INDEX,), 1),
        ((INDEX, INDEX > 0), -1),
        ((late,), 1),
        ((pd.Categorical(late, ["late", "early"]),), -1),
    ]:
        assert ss.screen(X, *outcome).direction.tolist() == [sign, -sign, 0, 0]
    assert ss.screen(X, INDEX, INDEX % 4 > 0).method == "cuts"


@pytest.mark.parametrize("n", [12, 700])
def test_direction_is_the_exact_sign_however_weak_or_skewed_the_feature(n):
    rng = np.random.default_rng(n)
    normal, y = rng.normal(size=(n, 150)), rng.normal(size=n)
    X = np.hstack([normal, 1e9 + normal, np.exp(6 * normal), normal.round(), 1e307 * normal])
    centred = pd.DataFrame(X).rank().to_numpy() - (n + 1) / 2
    expected = np.sign(pd.Series(y).rank().to_numpy() @ centred)
    result = ss.screen(X, y, method="sis", size=X.shape[1])
    np.testing.assert_array_equal(result.direction, expected)


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_rises_to_its_total_in_the_calling_thread(threads):
    X, calls = np.random.default_rng(0).normal(size=(200, 2500)), []

    def progress(done, total):
        calls.append((done, total, threading.current_thread()))

    ss.screen(X, SCRAMBLED, permutations=3, stability=2, threads=threads, progress=progress)
    done, totals, callers = zip(*calls, strict=True)
    assert list(done) == sorted(done)
    assert len(set(done)) > 3
    assert set(totals) == {done[-1]}
    assert set(callers) == {threading.current_thread()}


def test_threads_report_the_first_faulty_column():
    X = np.ones((200, 5000))
    X[0, 2000:] = np.nan
    with pytest.raises(ValueError, match="column 2000 is missing"):
        ss.screen(X, SCRAMBLED, threads=3)


def test_a_plain_screen_loads_no_heavy_library():
    code = """
import sys, numpy as np, surescreen as ss
X = np.random.default_rng(0).normal(size=(40, 5))
ss.screen(X, X[:, 0]), ss.screen(X, list("ab") * 20, fdr=0.1), ss.screen(X, range(40), X[:, 0] > 0)
assert not {"pandas", "scipy.stats", "sklearn"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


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
        ((FEATURE, None), {}, "an outcome is needed"),
        ((FEATURE, TIME), {"outcome": "labels"}, "outcome must be"),
        ((FEATURE, TIME, EVENT), {"outcome": "classes"}, "cannot apply to survival"),
        ((FEATURE, [1, 2, "n/a", 4, 5, 6, 7, 8]), {}, "mixes numbers and text: sample 2"),
        ((FEATURE, TIME.astype(str)), {}, "8 classes among 8 samples"),
        ((FEATURE, [*"aabbaab", None]), {}, "y is missing for sample 7"),
        ((FEATURE, [*"aabbaab", np.nan]), {}, "y is missing for sample 7"),
        ((FEATURE, pd.Series([*"aabbaab", None], dtype="string")), {}, "missing for sample 7"),
        ((FEATURE, list("aabbaabb")), {"method": "sis"}, "not for class labels"),
        ((FEATURE, list("aabbaabb")), {"sufficient": "one-stage"}, "needs an ordered outcome"),
        ((FEATURE, TIME, EVENT), {"published": True}, "not from a paper"),
        ((FEATURE, TIME), {"fdr": 0.1, "size": 1}, "give only one"),
        ((FEATURE, TIME), {"fdr": 1e-12}, "too many permutations"),
        ((FEATURE, TIME), {"permutations": 10**12}, "at most 1,000,000"),
        ((FEATURE, TIME), {"fdr": 5}, "fdr must be"),
        ((FEATURE, TIME), {"fdr": np.nan}, "fdr must be"),
        ((FEATURE, TIME), {"fdr": 0.01, "permutations": 50}, "at least 99 permutations"),
        ((FEATURE, TIME), {"fdr": 0.1, "sufficient": "one-stage"}, "weighs features jointly"),
        ((FEATURE, TIME, EVENT), {"fdr": 0.1, "method": "cdc", "censoring": "cox"}, "assume"),
        ((FEATURE, TIME), {"permutations": 0}, "permutations must be"),
        ((FEATURE, TIME), {"stability": True}, "stability must be"),
        ((FEATURE, TIME, TIME < 4), {"stability": 2}, "4 events"),
        ((FEATURE, TIME), {"seed": None}, "seed must be"),
        ((FEATURE, TIME), {"progress": True}, "progress must be"),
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


def test_nearly_empty_features_do_not_crowd_out_a_real_one():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 101))
    y = X[:, 0] + 2 * rng.normal(size=200)
    X[8:, 1:] = np.nan
    result = ss.screen(X, y, missing="pairwise")
    assert result.selected.tolist() == [0]
    assert result.notes[1] == "only 8 of 200 samples present"
