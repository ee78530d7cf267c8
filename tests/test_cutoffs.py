"""False discovery rates, stability and adjustment, mostly by seeded simulation."""

import numpy as np
import pandas as pd
import pytest
from samples import features, survival
from scipy.stats import false_discovery_control

import surescreen as ss
from surescreen.screening.catalog import METHODS

kinds = pytest.mark.parametrize("kind", ["continuous", "classes", "survival"])


def outcome(kind, rng, index):
    if kind == "survival":
        time, end = rng.exponential(np.exp(-index)), rng.exponential(2, len(index))
        return np.minimum(time, end), time < end
    y = index + rng.normal(size=len(index))
    return (y,) if kind == "continuous" else (y > np.median(y),)


def assert_controlled(false_shares):
    error = np.std(false_shares) / np.sqrt(len(false_shares))
    assert np.mean(false_shares) <= 0.1 + 2 * error


@kinds
@pytest.mark.parametrize("design", ["independent", "correlated", "mixed laws with holes"])
def test_the_false_discovery_rate_holds_and_features_are_found(kind, design):
    rng, false_shares, found = np.random.default_rng(0), [], []
    for seed in range(25):
        index, X = rng.normal(size=80), rng.normal(size=(80, 150))
        if design == "correlated":
            X = 0.6 * X + 0.8 * rng.normal(size=(80, 6)).repeat(25, axis=1)
        elif design != "independent":
            X[:, 10:] = features(rng, 80, 28)
            X[:, 10:30] = rng.random((80, 20)) < 0.05
            X[:50, 40::5] = np.nan
        X[:, :10] += index[:, np.newaxis]
        options = {"fdr": 0.1, "permutations": 50, "seed": seed, "missing": "pairwise"}
        selected = ss.screen(X, *outcome(kind, rng, 1.5 * index), **options).selected
        false_shares.append(np.sum(selected >= 10) / max(len(selected), 1))
        found.append(np.sum(selected < 10))
    assert_controlled(false_shares)
    assert np.mean(found) > 6


def test_real_genes_with_permuted_times_rarely_give_a_discovery():
    cohort, rng = ss.datasets.load_dlbcl(), np.random.default_rng(0)
    X, time, event = (
        np.asarray(cohort.X)[:, :300],
        np.asarray(cohort.time),
        np.asarray(cohort.event),
    )
    results = [
        ss.screen(X, time[rows], event[rows], fdr=0.1, permutations=30, seed=seed)
        for seed, rows in enumerate(rng.permutation(240) for _ in range(30))
    ]
    assert_controlled([len(result.selected) > 0 for result in results])


def test_pooling_resolves_one_feature_among_thousands():
    X = np.random.default_rng(0).normal(size=(60, 5000))
    result = ss.screen(X, X[:, 7], method="sis", fdr=0.05, permutations=40)
    assert result.selected.tolist() == [7]
    assert result.p_values[7] == pytest.approx(1 / (5000 * 41))


@pytest.mark.parametrize("method", [name for name in METHODS if not METHODS[name].joint])
def test_permuted_scores_are_those_of_the_permuted_data(method):
    rng = np.random.default_rng(1)
    X = features(rng, 40)
    time, event = survival(rng, X)
    rows = np.lexsort((~event, time))
    X[rng.random(X.shape) < 0.02] = np.nan
    data = {
        "continuous": (time[rows],),
        "survival": (time[rows], event[rows]),
        "classes": (np.arange(40) >= 15,),
    }[METHODS[method].outcomes[0]]
    options = {"method": method, "missing": "pairwise"}
    expected = []
    for number in (1, 2, 3):
        order, moved = np.random.default_rng([5, number]).permutation(40), X.copy()
        for x in moved.T:
            present = ~np.isnan(x)
            within = order if present.all() else np.argsort(order[present])
            x[present] = x[present][within]
        expected.append(np.sort(ss.screen(moved, *data, **options).scores)[::-1])
    result = ss.screen(X, *data, permutations=3, seed=5, **options)
    np.testing.assert_allclose(result.null_scores, np.mean(expected, axis=0), rtol=1e-8)


def test_a_wide_null_law_does_not_take_the_small_p_values():
    rng = np.random.default_rng(2)
    X = rng.normal(size=(100, 1000))
    X[20:, :500] = np.nan
    result = ss.screen(X, rng.normal(size=100), missing="pairwise", permutations=200)
    assert (result.selected < 500).all()
    for half in np.split(result.p_values, 2):
        assert 0.025 < np.mean(half <= 0.05) < 0.075
        assert np.mean(half <= 0.01) < 0.025


def test_permutations_alone_add_columns_and_keep_the_cut_off():
    X = np.random.default_rng(3).normal(size=(50, 40))
    X[:, 9], y = 0, X[:, 0] + X[:, 1]
    result = ss.screen(X, y, permutations=99, stability=4)
    np.testing.assert_array_equal(result.selected, ss.screen(X, y).selected)
    assert list(result.to_frame())[5:] == ["p_value", "q_value", "stability"]
    assert (result.permutations, result.p_values[9], result.q_values[9]) == (99, 1, 1)
    tested = np.arange(40) != 9
    adjusted = false_discovery_control(result.p_values[tested])
    np.testing.assert_allclose(result.q_values[tested], adjusted)
    assert (ss.screen(X, y, permutations=99, seed=1).p_values != result.p_values).any()


@kinds
def test_stability_separates_a_strong_feature_from_lucky_ones(kind):
    rng = np.random.default_rng(4)
    X = rng.normal(size=(120, 300))
    result = ss.screen(X, *outcome(kind, rng, 2 * X[:, 0]), size=5, stability=20)
    assert result.stability[0] == 1
    assert result.stability[result.selected[1:]].mean() < 0.6
    assert result.stability.sum() == pytest.approx(5)


ADJUSTING = [(kind, name) for name, m in METHODS.items() if m.adjusted for kind in m.outcomes]


@pytest.mark.parametrize(("kind", "method"), ADJUSTING)
def test_a_mirror_of_the_covariate_is_selected_no_more_often_than_noise(kind, method):
    rng, counts, false_shares = np.random.default_rng(5), np.zeros(10), []
    for seed in range(25):
        z, e = rng.normal(size=(150, 1)), rng.normal(size=(10, 150, 20))
        mirrors = [z + 0.1 * e[0], z + 3 * e[1], z**2 + 0.3 * e[2], np.exp(z + e[3]), z + e[4] > 0]
        X = np.hstack([*mirrors, *e[5:]])
        X[:, -1] += z[:, 0]
        data = outcome(kind, rng, z[:, 0] + 0.5 * z[:, 0] ** 2 + 1.5 * e[-1, :, -1])
        result = ss.screen(X, *data, method=method, adjust=z, fdr=0.1, permutations=40, seed=seed)
        assert result.ranking[0] == 199
        counts += np.bincount(result.ranking[1:21] // 20, minlength=10)
        false_shares.append(np.sum(result.selected != 199) / max(len(result.selected), 1))
    assert counts[:5].max() < 50 + 3 * np.sqrt(50)
    assert_controlled(false_shares)


@pytest.fixture
def sheet():
    rng = np.random.default_rng(6)
    frame = pd.DataFrame(rng.normal(size=(90, 4)), columns=["age", "g", "h", "noise"])
    frame["batch"] = rng.choice(list("abc"), 90)
    frame["g"] += 3 * frame["age"]
    frame["y"] = 6 * frame["age"] - frame["g"] + 2 * (frame["batch"] == "b") + frame["noise"] / 2
    return frame.rename(index="s{}".format)


def test_covariates_are_joined_by_id_and_their_coding_does_not_matter(sheet):
    X = sheet[["h", "age", "g"]]
    result = ss.screen(X, sheet["y"], adjust=sheet[["age", "batch"]], stability=2)
    assert (result.method, result.ranking.tolist()) == ("partial", [2, 0, 1])
    assert (result.scores[1], result.notes) == (0, {1: "explained by adjust"})
    assert (result.direction[2], ss.screen(X, sheet["y"]).direction[2]) == (-1, 1)
    batch = sheet["batch"].map({"a": 7, "b": 1, "c": 4}).astype("category")
    for adjust in (
        pd.DataFrame({"batch": batch, "days": 1e6 - 365 * sheet["age"]})[::-1],
        sheet[["age", "batch"]].to_numpy().tolist(),
    ):
        np.testing.assert_allclose(ss.screen(X, sheet["y"], adjust=adjust).scores, result.scores)


def test_a_feature_that_the_covariates_explain_is_never_selected(sheet):
    result = ss.screen(sheet[["age", "g"]], sheet["y"], adjust=sheet["age"], size=2)
    assert result.selected.tolist() == [1]


@pytest.mark.parametrize(
    ("adjust", "options", "message"),
    [
        (lambda s: s["age"], {"method": "dc-sis"}, "cannot adjust .* use 'sis', 'partial'"),
        (lambda s: s["age"], {"method": "iterative"}, "cannot adjust"),
        (lambda s: s["age"], {"sufficient": "one-stage"}, "cannot apply with adjust"),
        (lambda s: s["age"][1:], {}, "adjust has no row for sample 's0'"),
        (lambda s: s[["age"]].shift(), {}, "'age' is missing or infinite for sample 's0'"),
        (lambda s: s[["batch"]].shift(), {}, "'batch' is missing for sample 's0'"),
        (lambda s: s[["age"]].astype(str), {}, "90 categories"),
        (lambda s: s["y"], {}, "determines the outcome"),
        (lambda s: s[[]], {}, "no columns"),
        (lambda s: np.ones(5), {}, "each of the 90 samples"),
        (lambda s: np.eye(90), {}, "degrees of freedom"),
    ],
)
def test_an_adjustment_that_cannot_be_made_is_refused(sheet, adjust, options, message):
    with pytest.raises(ValueError, match=message):
        ss.screen(sheet[["g", "h"]], sheet["y"], adjust=adjust(sheet), **options)
