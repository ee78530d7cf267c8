"""The kernels against plain formulas, worked examples and other packages."""

import numpy as np
import plain
import pytest
from samples import LAWS, WORKED_EVENT, WORKED_TIME, WORKED_X, features, survival
from scipy import stats

import surescreen as ss
from surescreen.censoring.kaplan_meier import kaplan_meier
from surescreen.kernels.sorting import sort_rows


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("n", [7, 16, 17, 200, 257])  # the tree gains a level after 16 and 256
@pytest.mark.parametrize("method", plain.CONTINUOUS)
def test_equals_the_plain_formula(method, n, law, published):
    rng = np.random.default_rng(n)
    X, y = features(rng, n), LAWS[law](rng, n)
    expected = [plain.CONTINUOUS[method](x, y, published) for x in X.T]
    scores = ss.screen(X, y, method=method, published=published).scores
    np.testing.assert_allclose(scores, expected, rtol=0, atol=1e-10)


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("censored", [0, 0.3, 0.7])
def test_rcdcs_equals_the_plain_formula(censored, published):
    rng = np.random.default_rng(1)
    X = features(rng, 90)
    time, event = survival(rng, X, censored)
    expected = [plain.SURVIVAL["rcdcs"](x, time, event, published) for x in X.T]
    scores = ss.screen(X, time, event, method="rcdcs", published=published).scores
    np.testing.assert_allclose(scores, expected, rtol=0, atol=1e-10)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("sis", [0.824639, 0.651304, 0.180139]),
        ("dc-sis", [0.848165, 0.718682, 0.324113]),
        ("sirs", [0.073810, 0.025720, 0.013477]),
        ("rrcs", [0.828079, 0.296500, 0]),
        ("dc-rosis", [0.847211, 0.573350, 0.369396]),
        ("dc-2rosis", [0.847211, 0.559862, 0.354305]),
    ],
)
def test_worked_example(method, expected):
    X = np.array([[1, 2, 3, 4, 5, 6], [3, 1, 0, 0, 1, 4], [2, 2, 1, 9, 1, 2]]).T
    result = ss.screen(X, [1, 3, 2, 3, 8, 20], method=method, published=True)
    np.testing.assert_allclose(result.scores, expected, atol=5e-7)


def test_worked_example_of_rcdcs():
    result = ss.screen(WORKED_X, WORKED_TIME, WORKED_EVENT, method="rcdcs", published=True)
    np.testing.assert_allclose(result.scores, [0.952330, 0.559172, 0.315081], atol=5e-7)


@pytest.mark.parametrize("n", [150, 5000])
def test_agrees_with_scipy_and_dcor(n):
    import dcor

    rng = np.random.default_rng(2)
    X = features(rng, n, 1)
    y = np.tanh(X[:, 0]) + rng.normal(size=n).round(1)
    peers = {
        "sis": lambda x: abs(stats.pearsonr(x, y).statistic),
        "rrcs": lambda x: abs(stats.kendalltau(x, y).statistic),
        "dc-sis": lambda x: dcor.distance_correlation(x, y, method="naive" if n < 999 else "avl"),
    }
    for method, peer in peers.items():
        expected = [peer(x.copy()) for x in X.T]
        np.testing.assert_allclose(ss.screen(X, y, method=method).scores, expected, atol=1e-9)


def test_kaplan_meier_agrees_with_lifelines():
    from lifelines import KaplanMeierFitter

    rng = np.random.default_rng(3)
    time, event = survival(rng, rng.normal(size=(120, 1)), 0.5)
    time.sort()
    curve = kaplan_meier(time[None], event[None])
    fitted = KaplanMeierFitter().fit(time, event)
    np.testing.assert_allclose(curve.at[0], fitted.survival_function_at_times(time), atol=1e-12)
    just_before = fitted.survival_function_at_times(time - 0.01)
    np.testing.assert_allclose(curve.before[0], just_before, atol=1e-12)


def test_sort_separates_values_that_differ_in_their_last_bits():
    rng = np.random.default_rng(4)
    close = 1.0 + rng.integers(0, 50, (3, 300)) * np.finfo(float).eps
    zeros = rng.choice([0.0, -0.0, 5e-324, -5e-324], (2, 300))
    spaced = rng.normal(size=(2, 150))
    twins = np.hstack([np.nextafter(spaced, np.inf), spaced])
    values = np.vstack([close, -close, zeros, twins, rng.normal(size=(2, 300))])
    ordered, order = sort_rows(values)
    np.testing.assert_array_equal(order, np.argsort(values, axis=1, kind="stable"))
    np.testing.assert_array_equal(ordered, np.sort(values, axis=1))
