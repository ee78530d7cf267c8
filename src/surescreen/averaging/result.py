"""A fitted linear predictor, in the units of the data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from surescreen.arrays import Floats, Ints, listing
from surescreen.matrix import Matrix, as_matrix


@dataclass(frozen=True, eq=False)
class Path:
    """The steps of sequential model averaging, one row each.

    Attributes
    ----------
    coef, intercept : ndarray, shapes (steps, p) and (steps,)
        The predictor after each step.
    largest_fit : ndarray, shape (steps,)
        The largest absolute coefficient among the step's one-feature fits, before weighting.
    weights, null_weight : ndarray, shapes (steps, p) and (steps,)
        The weights of those fits and of the null model, which together sum to 1.
    """

    coef: Floats
    intercept: Floats
    largest_fit: Floats
    weights: Floats
    null_weight: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    """The predictor `X @ coef + intercept`.

    Attributes
    ----------
    method : str
    coef : ndarray, shape (p,)
    intercept : float
    steps : int or None
        Steps applied, for "sma" and "bstg"; features kept, for "sis" and "fr".
    importances : ndarray, shape (p,), or None
        Each feature's weight summed over the steps, for "sma"; its probability of having an
        effect of its own, for "gibbs".
    path : Path or None
        For "sma" with `path=True`.
    features : sequence or None
        The column names, if X was a DataFrame.
    """

    method: str
    coef: Floats
    intercept: float
    steps: int | None = None
    importances: Floats | None = None
    path: Path | None = field(default=None, repr=False)
    features: Sequence[Any] | None = field(default=None, repr=False)

    def predict(self, X: Any) -> Floats:
        """Predict the response, shape (m,), for X of shape (m, p).

        A DataFrame's columns are matched by name, if the fit was to a DataFrame too.
        """
        matrix = as_matrix(self._in_fitted_order(X))
        if len(matrix.features) != len(self.coef):
            raise ValueError(
                f"X has {len(matrix.features)} features, but the fit has {len(self.coef)}"
            )
        # Unlike BLAS, einsum sums in one order on any number of threads.
        predictions = np.einsum("ij,j->i", matrix.values, self.coef) + self.intercept
        if not np.isfinite(predictions).all():
            require_finite(matrix, np.flatnonzero(~np.isfinite(matrix.values).all(axis=0)))
        return predictions

    def _in_fitted_order(self, X: Any) -> Any:
        if self.features is None or not hasattr(X, "loc") or X.ndim != 2:
            return X
        if X.columns.tolist() == list(self.features):
            return X
        if absent := [name for name in self.features if name not in X.columns]:
            raise ValueError(f"X has no column {listing(absent)}")
        return X.loc[:, list(self.features)]


def require_finite(matrix: Matrix, suspects: Ints) -> None:
    """Name the first of the suspect columns, if any, with its missing or infinite samples."""
    if len(suspects):
        name = matrix.features[suspects[0]]
        rows = np.flatnonzero(~np.isfinite(matrix.values[:, suspects[0]])).tolist()
        if not rows:
            raise ValueError(f"column {name!r} is too large for floating-point arithmetic")
        samples = listing(matrix.samples[row] for row in rows)
        raise ValueError(f"column {name!r} is missing (NaN) or infinite for sample {samples}")
