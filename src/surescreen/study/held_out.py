"""New samples, on which a replicate's predictions are judged."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from surescreen.arrays import Floats
from surescreen.study import simulate
from surescreen.study.design import Design
from surescreen.study.noise import draw_noise
from surescreen.study.simulate import Sample


class HeldOut:
    """Out-of-sample R² in percent. The test samples do not depend on which methods are run."""

    def __init__(self, design: Design, sample: Sample, rng: np.random.Generator) -> None:
        self._design, self._sample = design, sample
        self._index, self._rest = rng.standard_normal((2, design.test_size))
        self._error = sample.error_scale * draw_noise(design.error, design.test_size, rng)
        self._rng = rng

    def of_coefficients(self, coefficients: Floats, intercept: float) -> float:
        """Judge a linear predictor.

        With Gaussian covariates and a response that sees them through u alone, u and the
        prediction are jointly normal. Drawing the two spares drawing p columns.
        """
        design, law = self._design, self._design.covariates
        if not law.gaussian or design.columns_in_formulas():
            return self.of_function(lambda X: X @ coefficients + intercept)
        truth = law.loadings(simulate.dense(self._sample.coefficients, design.p))
        fitted, spread = law.loadings(coefficients), np.linalg.norm(truth)
        along = fitted @ truth / spread
        across = np.linalg.norm(fitted - along * truth / spread)
        values = simulate.formula_values(design, self._sample.coefficients, {}, design.test_size)
        y = simulate.respond(design, values | {"u": spread * self._index}, self._error)
        return _r2(y, intercept + along * self._index + across * self._rest)

    def of_function(self, predict: Callable[[Floats], Floats]) -> float:
        """Judge any predictor."""
        X, y = self._drawn
        predictions = np.asarray(predict(X), dtype=np.float64)
        if predictions.shape != (len(X),):
            raise ValueError(f"{len(X)} predictions are needed, not shape {predictions.shape}")
        return _r2(y, np.resize(predictions, len(y)))

    @cached_property
    def _drawn(self) -> tuple[Floats, Floats]:
        """The few rows that a real matrix has left are repeated, each time with a new error."""
        design, n, columns = self._design, self._design.test_size, self._sample.spare
        columns = design.covariates.draw(n, design.p, self._rng) if columns is None else columns
        if design.covariates.gaussian:
            # Give the rows the index that linear predictors are judged on, to pair them with those.
            b = simulate.dense(self._sample.coefficients, design.p)
            if (index := b @ columns).any():
                wanted = np.linalg.norm(design.covariates.loadings(b)) * self._index
                columns += np.outer(columns @ index / (index @ index), wanted - index)
        repeated = {k: np.resize(x, n) for k, x in simulate.used(design, columns).items()}
        values = simulate.formula_values(design, self._sample.coefficients, repeated, n)
        return columns[:, :n].T, simulate.respond(design, values, self._error)


def _r2(y: Floats, predictions: Floats) -> float:
    value = 100 * (1 - np.mean((y - predictions) ** 2) / y.var())
    if not np.isfinite(value):
        raise ValueError("a prediction or a response is not finite")
    return float(value)
