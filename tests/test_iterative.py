"""The iterative method: its parts against plain versions, what it finds, and what it must not."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import features
from scipy import optimize, stats

import surescreen as ss
from surescreen.screening import model_search, working_model
from surescreen.screening.model_search import Search
from surescreen.screening.working_model import Target

KINDS = ["continuous", "survival", "two classes", "four classes"]
every_kind = pytest.mark.parametrize("kind", KINDS)
quick = settings(max_examples=25, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 10**6)


def outcome(kind, rng, latent):
    """The `y` and `event` that a latent variable gives; about 40% of times are censored."""
    if kind == "continuous":
        return latent, None
    if kind == "survival":
        censoring = np.maximum(rng.permutation(latent) + latent.std() / 3, np.sort(latent)[1])
        return np.exp(np.minimum(latent, censoring) / latent.std()), latent <= censoring
    labels = np.array(list("ab" if kind == "two classes" else "cadb"))
    return labels[latent.argsort().argsort() * len(labels) // len(latent)], None


def selected(X, y, event=None, method="iterative", **options):
    return ss.screen(X, y, event, method=method, **options).selected.tolist()


def hub(rng, n, p, r=0.5):
    """Column 3 drives all others, and is uncorrelated with the index of columns 0-3."""
    Z = rng.normal(size=(n, p))
    X = np.sqrt(r) * Z[:, [3]] + np.sqrt(1 - r) * Z
    X[:, 3] = Z[:, 3]
    return X, X[:, :3].sum(axis=1) - 3 * np.sqrt(r) * X[:, 3]


def plain_walk(loss, m, start, limit, without):
    """Refit every model that a walk looks at; return the best, and each row's least loss."""
    least, model, history = np.full(m, np.inf), list(start), []
    while len(model) < limit:
        history.append(loss(model))
        if len(history) - 1 - np.argmin(history) == model_search.PATIENCE:
            break
        added = [np.inf if j in model or j == without else loss([*model, j]) for j in range(m)]
        least = np.minimum(least, added)
        model.append(int(np.argmin(added)))
    met = [[]]
    while model:
        met.append(model)
        least[model] = np.minimum(least[model], loss(model))
        model = min(([j for j in model if j != dropped] for dropped in model), key=loss)
    return min(met, key=loss), least


@pytest.mark.parametrize("rank", [1, 3])
@pytest.mark.parametrize("slots", [2, 256])
@pytest.mark.parametrize("seed", range(3))
def test_a_walk_equals_one_that_refits_every_model(rank, slots, seed, monkeypatch):
    monkeypatch.setattr(model_search, "MAX_CACHED", slots)
    rng, n, p = np.random.default_rng(seed), 80, 25
    X, index = hub(rng, n, p)
    weights = rng.uniform(0.3, 1, n)
    roots = np.sqrt(weights)[:, None]
    Y = index[:, None] + X[:, 5 : 5 + rank] + rng.normal(size=(n, rank)) / 2
    Y = np.linalg.qr(np.hstack([roots, roots * Y]))[0][:, 1:]
    effective = weights.sum() ** 2 / (weights**2).sum()

    def loss(model):
        fitted = np.linalg.qr(np.hstack([roots, roots * X[:, model]]))[0].T @ Y
        k = np.arange(1, len(model) + 1)
        paid = stats.chi2.isf(0.05 * k / p, rank) / (effective - k - (rank - 1) / 2)
        return np.linalg.det(np.eye(rank) - fitted.T @ fitted * n / (n + 1)) * np.exp(paid.sum())

    search = Search(X.T.copy(), Target(Y.T, weights, rank), p)
    found = search.walk(np.array([20, 11]), without=1)
    members, least = plain_walk(loss, p, [20, 11], 13, without=1)
    assert members
    assert sorted(found.members) == sorted(members)
    assert found.loss == pytest.approx(loss(members), rel=1e-9)
    np.testing.assert_allclose(search.least, least, rtol=1e-9)


def test_the_censored_fit_maximises_the_likelihood():
    rng = np.random.default_rng(0)
    x, event = rng.normal(size=(2, 80)), rng.random(80) < 0.6
    design = np.vstack([np.ones(80), x, x[0] + rng.logistic(size=80) / 10])

    def cost(c):
        errors = c @ design
        densities = stats.logistic.logpdf(errors) + np.log(abs(c[-1]))
        likelihood = np.where(event, densities, stats.logistic.logsf(errors)).sum()
        return working_model.RIDGE / 2 * c @ c - likelihood

    expected = optimize.minimize(cost, [0, 0, 0, 1]).x
    np.testing.assert_allclose(working_model.fit_logistic_errors(design, event), expected, 1e-4)


def test_only_features_far_from_normal_become_normal_scores():
    x = np.random.default_rng(0).normal(size=200)
    skewed = np.exp(2 * x).round(1)
    scores = stats.norm.ppf((stats.rankdata(skewed) - 0.5) / 200)
    rows = working_model.regressors(np.array([x, skewed]))
    np.testing.assert_allclose(rows, stats.zscore([x, scores], axis=1), atol=1e-12)


def test_strong_factors_are_the_principal_components():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(300, 2)) * [2, 1] @ rng.normal(size=(2, 50))
    rows += rng.normal(size=(300, 50))
    found = working_model.leading_components(rows, rows[:12])[:2]
    cosines = (found * np.linalg.svd(rows)[2][:2]).sum(axis=1) / np.sqrt(50)
    np.testing.assert_allclose(abs(cosines), 1, atol=1e-3)


@every_kind
def test_it_finds_a_hidden_hub_that_the_marginal_default_misses(kind):
    rng, hits = np.random.default_rng(1), {"iterative": 0, "auto": 0}
    for sign in [1, -1] * 10:
        X, index = hub(rng, 150, 400, r=0.7)
        y, event = outcome(kind, rng, sign * index + 0.3 * rng.normal(size=150))
        for method in hits:
            hits[method] += {0, 1, 2, 3} <= set(selected(X, y, event, method))
    assert hits["iterative"] >= 18
    assert hits["auto"] <= 2


@every_kind
def test_it_finds_a_hidden_feature_that_is_no_hub(kind):
    rng = np.random.default_rng(2)
    X = rng.normal(size=(200, 400))
    X[:, 9] = 0.7 * X[:, 5] + np.sqrt(0.51) * X[:, 9]
    y, event = outcome(kind, rng, X[:, 9] - 0.7 * X[:, 5] + 0.3 * rng.normal(size=200))
    assert selected(X, y, event, size=2) == [9, 5]


@every_kind
@pytest.mark.parametrize("effect", [np.square, lambda x: 2 * np.cos(3 * x)], ids=["U", "wave"])
def test_it_keeps_a_strong_non_monotone_effect(kind, effect):
    rng = np.random.default_rng(3)
    X = rng.normal(size=(400, 200))
    y, event = outcome(kind, rng, X[:, 7] + effect(X[:, 40]) + 0.3 * rng.normal(size=400))
    assert {7, 40} <= set(selected(X, y, event, size=6))


def test_it_finds_a_u_shape_that_stronger_effects_drown():
    rng = np.random.default_rng(4)
    X = rng.normal(size=(150, 500))
    y = X[:, :3].sum(axis=1) + 0.3 * X[:, 3] ** 2 + 0.2 * rng.normal(size=150)
    assert sorted(selected(X, y, size=4)) == [0, 1, 2, 3]


@pytest.mark.parametrize("kind", ["survival", "two classes"])
@pytest.mark.parametrize("control", ["permuted", "inactive"])
def test_a_hub_without_an_effect_is_selected_no_more_than_by_chance(kind, control):
    rng, hits, replicates = np.random.default_rng(5), 0, 100
    for _ in range(replicates):
        X, index = hub(rng, 60, 200, r=0.8)
        latent = rng.permutation(index) if control == "permuted" else X[:, 0] - X[:, 1]
        hits += 3 in selected(X, *outcome(kind, rng, latent + 0.3 * rng.normal(size=60)), size=10)
    assert hits <= stats.binom.ppf(0.99, replicates, 10 / 200)


def case(kind, seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(30, 90)
    X = np.hstack([hub(rng, n, 30)[0], features(rng, n, 4)])
    return rng, X, *outcome(kind, rng, (X[:, 0] - X[:, 1] + rng.normal(size=n) / 3).round(1))


@every_kind
@quick
@given(seed=seeds)
def test_units_signs_row_order_and_labels_do_not_matter(kind, seed):
    rng, X, y, event = case(kind, seed)
    rows, scales = rng.permutation(len(X)), rng.choice([-1, 1e-12, -37.5, 1e200], X.shape[1])
    renamed = np.array([chr(220 - ord(label)) for label in y]) if "classes" in kind else y * 365.25
    changed = selected((X * scales)[rows], renamed[rows], None if event is None else event[rows])
    assert changed == selected(X, y, event)


@every_kind
@quick
@given(seed=seeds, size=st.integers(1, 49))
def test_a_smaller_size_cuts_the_same_order_short(kind, seed, size):
    _, X, y, event = case(kind, seed)
    everything = selected(X, y, event, size=1000)
    assert sorted(everything) == list(range(X.shape[1]))
    assert selected(X, y, event, size=size) == everything[:size]


@every_kind
def test_copies_do_not_crowd_out_a_hidden_feature(kind):
    rng = np.random.default_rng(6)
    X, index = hub(rng, 200, 20)
    y, event = outcome(kind, rng, index + 0.2 * rng.normal(size=200))
    copies = X[:, [0]] * rng.normal(size=100)
    assert sorted(selected(np.hstack([X, copies]), y, event, size=4)) == [0, 1, 2, 3]


def test_genotypes_in_linkage_reveal_a_hidden_variant():
    rng = np.random.default_rng(7)
    alleles = rng.random((2, 300, 200)) < 0.3
    alleles[..., 1] = np.where(rng.random((2, 300)) < 0.7, alleles[..., 0], alleles[..., 1])
    X = alleles.sum(axis=0)
    assert selected(X, X[:, 0] - 0.7 * X[:, 1] + 0.4 * rng.normal(size=300), size=2) == [0, 1]


@pytest.mark.filterwarnings("error")
@every_kind
@pytest.mark.parametrize("n", [8, 9, 12, 40])
@pytest.mark.parametrize("p", [1, 2, 30])
def test_a_perfect_predictor_comes_first_in_the_smallest_problems(kind, n, p):
    rng = np.random.default_rng(8)
    X = rng.normal(size=(n, p))
    y, event = outcome(kind, rng, X[:, -1])
    X[:, -1] = np.unique(y, return_inverse=True)[1]
    event = None if event is None else np.arange(n) != np.argmax(y)
    assert selected(X, y, event, size=1) == [p - 1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("event", [None, [1, 1, 0]])
def test_three_samples_leave_the_marginal_order(event):
    X, y = np.random.default_rng(9).normal(size=(3, 5)), [1.0, 2.5, 3.0]
    assert selected(X, y, event, size=5) == selected(X, y, event, "auto", size=5)
