"""What every method in the registry must do, for each kind of outcome that it takes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import EVENT, FEATURE, TIME, features, survival

import surescreen as ss
from surescreen.screening import reader
from surescreen.screening.catalog import METHODS


@dataclass(frozen=True)
class Case:
    method: str
    kind: str

    @property
    def joint(self):
        return bool(METHODS[self.method].joint)

    def outcome(self, time, event):
        """The `y` and `event` arguments of this kind, made from survival data."""
        if self.kind == "classes":
            return np.digitize(time, np.quantile(time, [0.3, 0.7])).astype(str), None
        return time, event if self.kind == "survival" else None

    def data(self, seed, n, per_law=2):
        rng = np.random.default_rng(seed)
        X = features(rng, n, per_law)
        return rng, X, *self.outcome(*survival(rng, X))

    def screen(self, X, y, event=None, **options):
        return ss.screen(X, y, event, method=self.method, **options)

    def assert_same(self, first, second):
        if self.joint:
            np.testing.assert_allclose(first.marginal_scores, second.marginal_scores, 1e-7, 1e-9)
        else:
            np.testing.assert_allclose(first.scores, second.scores, rtol=1e-7, atol=1e-9)
            np.testing.assert_array_equal(first.ranking, second.ranking)


CASES = [Case(name, kind) for name, method in METHODS.items() for kind in method.outcomes]
SLICED = ("km", "ipod", "lq")


def cases(wanted=lambda case: True):
    chosen = list(filter(wanted, CASES))
    return pytest.mark.parametrize("case", chosen, ids=[f"{c.method}-{c.kind}" for c in chosen])


every = cases()
marginal = cases(lambda case: not case.joint)
censored = cases(lambda case: case.kind == "survival")
quick = settings(max_examples=12, deadline=None, derandomize=True, database=None)
seeds, sizes = st.integers(0, 10**6), st.integers(20, 70)


def rows_of(rows, *arrays):
    return [None if array is None else array[rows] for array in arrays]


@every
@quick
@given(seed=seeds, n=sizes)
def test_row_order_does_not_matter(case, seed, n):
    rng, *data = case.data(seed, n)
    case.assert_same(case.screen(*rows_of(rng.permutation(n), *data)), case.screen(*data))


@every
@quick
@given(seed=seeds, n=sizes, scale=st.sampled_from([-1, 1e-12, -37.5, 1e200, -1e-200]))
def test_a_features_units_and_sign_do_not_matter(case, seed, n, scale):
    _, X, *outcome = case.data(seed, n)
    case.assert_same(case.screen(X * scale, *outcome), case.screen(X, *outcome))


@marginal
def test_rounding_does_not_order_discrete_features_that_tie(case):
    rng, _, *outcome = case.data(6, 16)
    X = rng.integers(0, 2, (16, 300))
    moved = rows_of(rng.permutation(16), X * rng.normal(size=300), *outcome)
    case.assert_same(case.screen(*moved), case.screen(X, *outcome))


@every
@quick
@given(seed=seeds, n=sizes)
def test_a_large_offset_does_not_matter(case, seed, n):
    _, X, *outcome = case.data(seed, n)
    X = np.round(X.clip(-1e3, 1e3) * 1024) / 1024  # exact after the shift
    case.assert_same(case.screen(X + 1e9, *outcome), case.screen(X, *outcome))


@cases(lambda case: case.kind != "classes")
@quick
@given(seed=seeds, n=sizes, unit=st.sampled_from([365.25, 1 / 12, 1e-9]))
def test_the_outcomes_unit_does_not_matter(case, seed, n, unit):
    _, X, y, event = case.data(seed, n)
    scaled, plain = case.screen(X, y * unit, event), case.screen(X, y, event)
    if case.method == "qasis":  # its score is in the unit of time, squared
        np.testing.assert_array_equal(scaled.ranking, plain.ranking)
    else:
        case.assert_same(scaled, plain)


@cases(lambda case: case.kind != "classes")
def test_a_large_offset_of_the_outcome_does_not_matter(case):
    _, X, y, event = case.data(7, 60)
    np.testing.assert_array_equal(
        case.screen(X, y + 2e9, event).ranking, case.screen(X, y, event).ranking
    )


@cases(lambda case: case.kind == "classes")
def test_the_names_of_classes_do_not_matter(case):
    _, X, y, _ = case.data(8, 60)
    renamed = pd.Series(y).map({"0": "c", "1": "a", "2": "b"})
    options = {"stability": 2} | ({} if case.joint else {"permutations": 20})
    first, second = (case.screen(X, each, **options).to_frame() for each in (y, renamed))
    pd.testing.assert_frame_equal(first, second, check_exact=True)


@every
def test_number_types_give_the_scores_of_floats(case):
    rng, X, *outcome = case.data(0, 60)
    for dtype in (np.uint8, np.int32, np.int64, np.float16, np.float32, ">f8", bool):
        X = rng.integers(0, 2 if dtype is bool else 250, X.shape).astype(dtype)
        expected = case.screen(X.astype(float), *outcome).scores
        np.testing.assert_array_equal(case.screen(X, *outcome).scores, expected)


@every
def test_a_constant_scores_zero_ranks_last_and_is_never_selected(case):
    _, X, *outcome = case.data(1, 200)
    X[:, 0] = 1.2
    result = case.screen(X, *outcome, size=X.shape[1])
    assert result.scores[0] == 0
    assert result.ranking[-1] == 0
    assert 0 not in result.selected
    assert result.to_frame()["note"].iloc[-1] == "constant"


@every
def test_copies_tie_in_column_order(case):
    _, X, *outcome = case.data(2, 40)
    result = case.screen(np.tile(X[:, :1], 1000), *outcome)
    assert len(set(result.marginal_scores if case.joint else result.scores)) == 1
    np.testing.assert_array_equal(result.ranking, np.arange(1000))


@every
def test_threads_blocks_and_memory_layout_change_nothing(case, monkeypatch):
    _, X, *outcome = case.data(3, 50, per_law=20)
    options = {"stability": 2} | ({} if case.joint else {"permutations": 9})
    expected = case.screen(X, *outcome, threads=1, **options).to_frame()
    monkeypatch.setattr(reader, "BLOCK_VALUES", 50 * 9)
    frozen = np.asfortranarray(X)
    frozen.flags.writeable = False
    frame = case.screen(frozen, *outcome, threads=3, **options).to_frame()
    pd.testing.assert_frame_equal(frame, expected, check_exact=True)


@every
def test_a_missing_value_is_named(case):
    _, X, *outcome = case.data(4, 30)
    X[5, 3] = np.nan
    with pytest.raises(ValueError, match="column 3 is missing for sample 5"):
        case.screen(X, *outcome)


@marginal
def test_pairwise_scores_each_feature_on_its_own_samples(case):
    rng, X, *outcome = case.data(4, 60)
    X = np.tile(X, 3)
    X[rng.random(X.shape) < 0.03] = np.nan
    expected = [case.screen(*rows_of(~np.isnan(x), x, *outcome)).scores[0] for x in X.T]
    scores = case.screen(X, *outcome, missing="pairwise").scores
    np.testing.assert_allclose(scores, expected, rtol=1e-10)


@cases(lambda case: case.joint)
def test_a_joint_method_scores_by_rank_and_refuses_what_needs_a_marginal_score(case):
    _, *data = case.data(4, 60)
    result = case.screen(*data)
    np.testing.assert_allclose(result.scores[result.ranking], 1 / np.arange(1, 11))
    for options in ({"missing": "pairwise"}, {"fdr": 0.1}, {"permutations": 10}):
        with pytest.raises(ValueError, match="weighs features jointly"):
            case.screen(*data, **options)


@every
def test_a_perfect_predictor_ranks_first_and_an_outlier_stays_finite(case):
    time = np.arange(1.0, 121.0)
    X = np.random.default_rng(5).normal(size=(120, 6))
    # Sample 3 is censored, and QaSIS by definition extrapolates its cubic to a censored outlier.
    X[:, 4], X[4 if case.method == "qasis" else 3, 1] = -time, 1e6
    result = case.screen(X, *case.outcome(time, np.arange(120) % 7 != 3))
    assert np.isfinite(result.scores).all()
    assert result.ranking[0] == 4 or case.method in SLICED


@every
def test_eight_samples_with_copies_a_constant_and_runaway_features(case):
    outlying = np.where(TIME == 4, 1e6, FEATURE)
    X = np.column_stack([FEATURE, FEATURE, np.ones(8), -TIME, outlying])
    result = case.screen(X, *case.outcome(TIME, EVENT))
    ranking = result.ranking.tolist()
    assert np.isfinite(result.scores).all()
    assert ranking.index(0) < ranking.index(1)
    assert ranking[-1] == 2


@every
def test_pandas_input_is_joined_by_id(case):
    rng, X, y, event = case.data(9, 30)
    ids = np.array([f"s{k}" for k in range(30)])
    shuffled = [
        None if part is None else pd.Series(part, ids).sample(30, random_state=rng)
        for part in (y, event)
    ]
    case.assert_same(case.screen(pd.DataFrame(X, ids), *shuffled), case.screen(X, y, event))


@censored
def test_all_ways_to_pass_survival_agree(case):
    from sksurv.util import Surv

    X = np.column_stack([FEATURE, FEATURE[::-1], TIME % 3])
    expected = case.screen(X, TIME, EVENT)
    assert expected.event_coding == "1 = event, 0 = censored"
    for outcome in [
        (TIME, EVENT == 1),
        (TIME.tolist(), EVENT + 1),
        (pd.DataFrame({"months": TIME, "status": EVENT}),),
        (pd.DataFrame({"status": EVENT + 1, "months": TIME}),),
        (np.column_stack([TIME, EVENT]),),
        (Surv.from_arrays(EVENT, TIME),),
    ]:
        case.assert_same(case.screen(X, *outcome), expected)
    assert case.screen(X, TIME, EVENT + 1).event_coding == "2 = event, 1 = censored"


@censored
def test_zero_times_are_fine_and_negative_ones_must_be_declared(case):
    X = pd.DataFrame({"x": FEATURE, "z": FEATURE[::-1]}, list("abcdefgh"))
    expected = case.screen(X, TIME, EVENT)
    case.assert_same(case.screen(X, TIME - 1, EVENT), expected)
    with pytest.raises(ValueError, match="negative for sample 'a'"):
        case.screen(X, TIME - 2, EVENT)
    case.assert_same(case.screen(X, TIME - 2, EVENT, time_scale="transformed"), expected)


@censored
@pytest.mark.parametrize(
    ("time", "event"), [([1, 2, 3, 4, 4], [1, 1, 0, 1, 0]), ([1, 1, 2, 3, 4], [1, 0, 1, 1, 0])]
)
def test_an_event_tied_with_a_censoring_even_the_last(case, time, event):
    data = np.array([[5, 2, 3, 4, 1], [3, 5, 1, 4, 2]]).T, np.array(time), np.array(event)
    result = case.screen(*data)
    assert np.isfinite(result.scores).all()
    case.assert_same(case.screen(*rows_of(slice(None, None, -1), *data)), result)


@censored
@pytest.mark.parametrize("events", [0, 1])
def test_too_few_events_are_refused(case, events):
    with pytest.raises(ValueError, match=f"at least 2 events .* has {events}"):
        case.screen(FEATURE, TIME, np.arange(8) < events)
