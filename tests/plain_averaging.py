"""The predictors written straight from their definitions, with refits and no intercept."""

import numpy as np
from scipy.optimize import lsq_linear
from scipy.special import log_softmax


def least_squares(X, y, columns):
    coef = np.zeros(X.shape[1])
    coef[columns] = np.linalg.lstsq(X[:, columns], y)[0]
    return coef


def rss(X, y, coef):
    return np.sum((y - X @ coef) ** 2)


def ebic(X, y, columns):
    n, p = X.shape
    fit = n * np.log(rss(X, y, least_squares(X, y, columns)))
    return fit + len(columns) * (np.log(n) + 2 * np.log(p))


def by_correlation(X, y):
    return list(np.argsort(-np.abs(y @ X) / np.linalg.norm(X, axis=0), kind="stable"))


def sma_steps(X, y):
    """Yield the one-column coefficients and the log weights, the null model's first."""
    n, p = X.shape
    while True:
        slopes = y @ X / np.sum(X**2, axis=0)
        left = np.sum((y[:, None] - X * slopes) ** 2, axis=0)
        bic = np.r_[n * np.log(y @ y), n * np.log(left) + np.log(n) + 2 * np.log(p)]
        log_weights = log_softmax(-bic / 2)
        yield slopes, log_weights
        y = y - X @ (np.exp(log_weights[1:]) * slopes)


def sma(X, y):
    coef, previous = np.zeros(X.shape[1]), None
    for step, (slopes, log_weights) in enumerate(sma_steps(X, y)):
        if step == 200 or (step and np.log(0.999) < log_weights[0] - previous < np.log(1.001)):
            return coef
        coef, previous = coef + np.exp(log_weights[1:]) * slopes, log_weights[0]


def cut_by_ebic(X, y, order):
    prefixes = [order[:k] for k in range(len(order) + 1)]
    return least_squares(X, y, min(prefixes, key=lambda columns: ebic(X, y, columns)))


def sis(X, y):
    return cut_by_ebic(X, y, by_correlation(X, y)[: int(len(y) / np.log(len(y)))])


def fr(X, y):
    order = []
    for _ in range(min(int(len(y) / np.log(len(y))), X.shape[1])):
        rest = [j for j in range(X.shape[1]) if j not in order]
        order.append(min(rest, key=lambda j: ebic(X, y, [*order, j])))
    return cut_by_ebic(X, y, order)


def mcv(X, y):
    top = by_correlation(X, y)[:100]
    groups = [top[start : start + 10] for start in range(0, len(top), 10)]
    held_out = [
        [X[i] @ least_squares(np.delete(X, i, 0), np.delete(y, i), group) for group in groups]
        for i in range(len(y))
    ]
    weights = lsq_linear(held_out, y, bounds=(0, 1), method="bvls", tol=1e-14).x
    return weights @ [least_squares(X, y, group) for group in groups]


def bstg(X, y):
    n, p = X.shape
    coef, operator, candidates = np.zeros(p), np.zeros((n, n)), []
    for _ in range(101):
        df = np.trace(operator)
        candidates.append((np.log(rss(X, y, coef) / n) + (n + df) / (n - df - 2), coef))
        residual = y - X @ coef
        j = by_correlation(X, residual)[0]
        coef = coef + 0.1 * least_squares(X, residual, [j])
        hat = np.outer(X[:, j], X[:, j]) / (X[:, j] @ X[:, j])
        operator = operator + 0.1 * hat @ (np.eye(n) - operator)
    return min(candidates, key=lambda candidate: candidate[0])[1]


def fb(X, y, subsets):
    weights = np.exp(log_softmax([-ebic(X, y, subset) / 2 for subset in subsets]))
    return weights @ [least_squares(X, y, subset) for subset in subsets]
