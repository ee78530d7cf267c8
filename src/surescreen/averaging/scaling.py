"""The way from the data to a Problem, and from its Estimate back to the data's units."""

from typing import Any

import numpy as np

from surescreen.arrays import Floats
from surescreen.averaging.problem import Estimate, Step
from surescreen.averaging.result import Fit, Path, require_finite
from surescreen.kernels.scaling import unit_rows
from surescreen.matrix import as_matrix, refuse_transposed
from surescreen.outcomes import MIN_SAMPLES, finite_vector, join_by_id


class Scaled:
    """Validated data: the varying features as unit rows `Z` (p, n), and `y` (n,) of unit length.

    `y` is 0 if there is nothing to predict.
    """

    def __init__(self, X: Any, y: Any, centre: bool) -> None:
        matrix = as_matrix(X)
        refuse_transposed(matrix, y)
        n, self._p = matrix.values.shape
        y = join_by_id(y, matrix.samples, "y") if matrix.has_ids else y
        y = finite_vector(y, "y", matrix.samples)
        if n < MIN_SAMPLES:
            raise ValueError(f"at least {MIN_SAMPLES} samples are needed, but X has {n} sample(s)")
        self._features = matrix.features if matrix.has_ids else None

        Z, response = np.empty((self._p, n)), np.empty((1, n))
        means, lengths, constant = unit_rows(np.asarray(matrix.values, np.float64), centre, Z)
        require_finite(matrix, np.flatnonzero(~np.isfinite(lengths)))
        (self._y_mean,), (y_length,), _ = unit_rows(y[:, np.newaxis], centre, response)
        if not np.isfinite(y_length):
            raise ValueError("y is too large for floating-point arithmetic")

        self._varying = np.flatnonzero(~constant)
        self.Z, self.y = Z[self._varying] if constant.any() else Z, response[0]
        self._means, self._units = means[self._varying], y_length / lengths[self._varying]

    def restore(self, method: str, estimate: Estimate) -> Fit:
        """Express an estimate in the data's units, with 0 for the constant features."""
        coef = estimate.coef * self._units
        return Fit(
            method,
            self._widen(coef),
            float(self._intercept(coef)),
            estimate.steps,
            None if estimate.importances is None else self._widen(estimate.importances),
            None if estimate.path is None else self._path(estimate.path),
            self._features,
        )

    def _path(self, steps: list[Step]) -> Path:
        shape = len(steps), len(self.Z)
        fits = np.reshape([step.fits for step in steps], shape) * self._units
        weights = np.reshape([step.weights for step in steps], shape)
        coef = np.cumsum(weights * fits, axis=0)
        return Path(
            self._widen(coef),
            self._intercept(coef),
            np.abs(fits).max(axis=1, initial=0),
            self._widen(weights),
            np.array([step.null_weight for step in steps]),
        )

    def _intercept(self, coef: Floats) -> Floats:
        return self._y_mean - (coef * self._means).sum(axis=-1)

    def _widen(self, values: Floats) -> Floats:
        if len(self._varying) == self._p:
            return values
        wide = np.zeros((*values.shape[:-1], self._p))
        wide[..., self._varying] = values
        return wide
