"""The predictors beside 5-fold cross-validated lasso, in time and in accuracy."""

from functools import cache, partial

import numpy as np
from cases import Case, Seconds, best_time
from sklearn.linear_model import LassoCV

import surescreen as ss

EFFECTS, TRUE_R2 = 5, 0.5


def out_of_sample_r2(model, coef, noise):
    """The R^2 on endless new rows of independent standard normal features, as a percentage."""
    error = np.sum((model.coef_ - coef) ** 2) + model.intercept_**2 + noise
    return f"{100 * (1 - error / (coef @ coef + noise)):.1f}%"


def against_lasso(n, p):
    rng = np.random.default_rng(0)
    X, coef = rng.normal(size=(n, p)), (np.arange(p) < EFFECTS).astype(float)
    noise = EFFECTS * (1 - TRUE_R2) / TRUE_R2
    y = X @ coef + np.sqrt(noise) * rng.normal(size=n)
    lasso = LassoCV(cv=5)
    theirs = cache(lambda: Seconds(best_time(partial(lasso.fit, X, y))))
    for label, method in (("SMA", "sma"), ("Gibbs", "gibbs")):
        model = ss.SMARegressor(method)

        def accuracy(model=model):
            ours, peer = (out_of_sample_r2(each, coef, noise) for each in (model, lasso))
            return f" (R² {peer}; ours {ours})"

        job = f"Predict: {label}, {n} x {p:,}"
        yield Case(job, partial(model.fit, X, y), "`LassoCV`", theirs, accuracy)


def cases():
    # LassoCV is too slow at 2000 x 2000 to time repeatedly; tall data is where it is fastest.
    for n, p in ((100, 1000), (200, 20_000), (1000, 500)):
        yield from against_lasso(n, p)
