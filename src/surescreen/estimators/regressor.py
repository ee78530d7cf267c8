"""Model averaging as a scikit-learn regressor."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from surescreen.arrays import Floats, is_pandas
from surescreen.averaging.api import fit, option_names
from surescreen.estimators.inputs import require_same_columns, unchecked_columns, unmasked
from surescreen.outcomes import join_by_id


class SMARegressor(RegressorMixin, BaseEstimator):
    """A linear predictor for many features, by model averaging.

    Parameters
    ----------
    method : str
        "sma" for sequential model averaging; "gibbs" for the slower and more accurate average
        over sparse models; or another name in `surescreen.averaging.catalog.PREDICTORS`.
    fit_intercept : bool
        Whether to centre X and y first.
    max_steps : int, optional
        The most steps of "sma" (200 by default) or "bstg" (100).
    tolerance : float, optional
        "sma" stops once the null model's weight changes by less than this fraction (0.001).
    sweeps : int, optional
        The length of the chain of "gibbs" (500).
    random_state : int, Generator, RandomState or None
        For the methods that draw random numbers. None draws a new seed for each fit.

    Attributes
    ----------
    coef_ : ndarray, shape (p,)
    intercept_ : float
    n_steps_ : int or None
        The steps applied, for a method that takes steps.
    feature_importances_ : ndarray, shape (p,)
        Each feature's weight summed over the steps of "sma", or its probability of having an
        effect of its own under "gibbs".
    n_features_in_ : int
    feature_names_in_ : ndarray, shape (p,)
        If X had column names.

    References
    ----------
    Lan, Ma, Zhao, Wang and Tsai, Sequential model averaging for high dimensional linear
    regression models, supplementary materials.
    """

    def __init__(
        self,
        method: str = "sma",
        *,
        fit_intercept: bool = True,
        max_steps: int | None = None,
        tolerance: float | None = None,
        sweeps: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.method = method
        self.fit_intercept = fit_intercept
        self.max_steps = max_steps
        self.tolerance = tolerance
        self.sweeps = sweeps
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Fit to X of shape (n, p) and y of shape (n,); pandas input is joined by its index."""
        if is_pandas(X):
            y = join_by_id(y, X.index.tolist(), "y")
        values, y = validate_data(
            self, unmasked(X), unmasked(y), y_numeric=True, ensure_all_finite=False
        )
        self._columns = unchecked_columns(X)
        # Options of other methods are left out, so that one grid can search over methods.
        options = {
            name: value
            for name, value in self.get_params().items()
            if name in option_names(self.method) and value is not None
        }
        self._fit = fit(
            X if is_pandas(X) else values,  # a frame lets errors name the column and sample
            y,
            method=self.method,
            intercept=self.fit_intercept,
            seed=self._seed(),
            **options,
        )
        self.coef_, self.intercept_ = self._fit.coef, self._fit.intercept
        self.n_steps_ = self._fit.steps
        return self

    def predict(self, X: Any) -> Floats:
        """Predict the response, shape (m,), for X of shape (m, p)."""
        check_is_fitted(self, "coef_")
        require_same_columns(X, self._columns)
        values = validate_data(self, unmasked(X), reset=False, ensure_all_finite=False)
        return self._fit.predict(
            X if hasattr(self, "feature_names_in_") and is_pandas(X) else values
        )

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the R² of the predictions; pandas input is joined by its index, as in `fit`."""
        if is_pandas(X):
            y = join_by_id(y, X.index.tolist(), "y")
            sample_weight = join_by_id(sample_weight, X.index.tolist(), "sample_weight")
        return super().score(X, unmasked(y), sample_weight)

    @property
    def feature_importances_(self) -> Floats:
        """Shape (p,); only "sma" and "gibbs" have them."""
        check_is_fitted(self, "coef_")
        if self._fit.importances is None:
            raise AttributeError(f"method {self._fit.method!r} gives no importances")
        return self._fit.importances

    def _seed(self) -> Any:
        if isinstance(self.random_state, np.random.RandomState):
            return self.random_state.randint(2**31 - 1)
        return np.random.default_rng() if self.random_state is None else self.random_state
