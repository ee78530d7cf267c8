"""Methods from other packages, which the built-in studies name as a user would their own."""

from sklearn.linear_model import LassoCV

from surescreen.arrays import Floats


def lasso_cv(X: Floats, y: Floats) -> tuple[Floats, float]:
    """scikit-learn's LassoCV with its defaults: 5 folds and 100 penalties."""
    model = LassoCV().fit(X, y)
    return model.coef_, model.intercept_
