"""Screening as a scikit-learn selector, so that it happens inside each cross-validation fold."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from surescreen.arrays import Flags, is_pandas
from surescreen.estimators.inputs import require_same_columns, unchecked_columns, unmasked
from surescreen.matrix import column_positions
from surescreen.outcomes import MIN_SAMPLES, Reading, TimeScale, holds_labels
from surescreen.screening.api import screen
from surescreen.screening.options import Missing
from surescreen.screening.procedure import Censoring, Sufficient

_UNALIGNED = (
    "Screener(adjust=) cannot follow the rows of a fold: name columns of X, give it and X as "
    "DataFrames, or pass the covariates to fit"
)


class Screener(SelectorMixin, BaseEstimator):
    """Keep the features that `surescreen.screen` selects.

    Parameters
    ----------
    adjust : DataFrame, Series, or names or positions of columns of X, optional
        Covariates that features must add to. A DataFrame or Series may cover all samples, as
        each fold takes its rows by the index of a DataFrame `X`. Columns of `X` that are named
        here are always kept, besides those selected.
    method, size, fdr, permutations, stability, outcome, sufficient, censoring, \
censoring_covariates, published, missing, time_scale, threads, seed, progress
        As in `surescreen.screen`.

    Attributes
    ----------
    result_ : ScreenResult
        Everything that `screen` returned.
    scores_ : ndarray, shape (p,)
    pvalues_ : ndarray, shape (p,), or None
    n_features_in_, feature_names_in_
        As in every scikit-learn estimator.

    References
    ----------
    Ambroise and McLachlan (2002), Selection bias in gene extraction on the basis of microarray
    gene-expression data, Proc. Natl. Acad. Sci. 99, 6562-6566.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(200, 1000))
    >>> Screener(size=2).fit(X, X[:, 3] + X[:, 7] ** 2).get_support(indices=True)
    array([3, 7])
    """

    def __init__(
        self,
        method: str = "auto",
        *,
        size: int | None = None,
        fdr: float | None = None,
        permutations: int | None = None,
        stability: int | None = None,
        adjust: Any = None,
        outcome: Reading = "auto",
        sufficient: Sufficient | None = None,
        censoring: Censoring = "km",
        censoring_covariates: Any = None,
        published: bool = False,
        missing: Missing = "error",
        time_scale: TimeScale = "original",
        threads: int | None = None,
        seed: int = 0,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        self.method = method
        self.size = size
        self.fdr = fdr
        self.permutations = permutations
        self.stability = stability
        self.adjust = adjust
        self.outcome = outcome
        self.sufficient = sufficient
        self.censoring = censoring
        self.censoring_covariates = censoring_covariates
        self.published = published
        self.missing = missing
        self.time_scale = time_scale
        self.threads = threads
        self.seed = seed
        self.progress = progress

    def fit(self, X: Any, y: Any, event: Any = None, adjust: Any = None) -> Self:
        """Screen the features.

        Parameters
        ----------
        X : array-like, DataFrame or sparse matrix, shape (n, p)
        y : array-like, shape (n,) or (n, 2)
            A response or class labels; or times and status, as two columns or a
            scikit-survival structured array.
        event : array-like, shape (n,), optional
            The status, if `y` holds only times.
        adjust : array-like, shape (n,) or (n, k), optional
            Covariates of these samples, in place of the constructor's.
        """
        # A DataFrame goes to `screen` as it is, to be joined by index and have its faults named.
        checked = validate_data(
            self,
            unmasked(X),
            y if y is None else "no_validation",
            skip_check_array=is_pandas(X) and X.ndim == 2,
            accept_sparse=True,
            ensure_all_finite="allow-nan" if self.missing == "pairwise" else True,
            ensure_min_samples=MIN_SAMPLES,
        )
        options = self.get_params(deep=False)
        covariates: list[int] = []
        if adjust is not None:
            if self.adjust is not None:
                raise ValueError("adjust was given both to Screener and to fit; give only one")
            options["adjust"] = adjust
        elif is_pandas(self.adjust):
            if not (is_pandas(X) or is_pandas(y)):
                raise ValueError(_UNALIGNED)
        elif self.adjust is not None:
            covariates, options["adjust"] = self._own_columns(checked)
            checked = _with_codes(checked, covariates)
        self.result_ = screen(checked, y, event, **options)
        self.scores_, self.pvalues_ = self.result_.scores, self.result_.p_values
        self._kept = np.union1d(self.result_.selected, covariates).astype(np.intp)
        self._columns = unchecked_columns(X)
        return self

    def transform(self, X: Any) -> Any:
        """Reduce X of shape (m, p) to the kept columns, in their original order."""
        check_is_fitted(self)
        require_same_columns(X, self._columns)
        return super().transform(unmasked(X))

    def _own_columns(self, X: Any) -> tuple[list[int], Any]:
        """The positions and values of the columns of `X` that `adjust` names."""
        names = np.atleast_1d(np.asarray(self.adjust, dtype=object))
        repeats = len(set(names.flat)) < names.size
        if names.ndim > 1 or repeats or any(isinstance(name, float) for name in names):
            raise ValueError(_UNALIGNED)
        features = X.columns.tolist() if is_pandas(X) else range(X.shape[1])
        positions = column_positions(features, names.tolist(), "the entries of adjust")
        if is_pandas(X):
            return positions, X.iloc[:, positions]
        sparse = hasattr(X, "tocsc")
        return positions, X.tocsc()[:, positions].toarray() if sparse else X[:, positions]

    def _get_support_mask(self) -> Flags:
        check_is_fitted(self)
        mask = np.zeros(len(self.scores_), dtype=bool)
        mask[self._kept] = True
        return mask

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = self.missing == "pairwise"
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def _with_codes(X: Any, covariates: list[int]) -> Any:
    """Number the labels of covariates such as a batch, since they are scored like any column."""
    if is_pandas(X):
        X = X.copy(deep=False)
        for position in covariates:
            if holds_labels(column := X.iloc[:, position]):
                X.isetitem(position, column.factorize()[0])
    return X
