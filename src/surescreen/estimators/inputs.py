"""What scikit-learn's validation would let through unnoticed."""

from typing import Any

import numpy as np

from surescreen.arrays import is_pandas


def unmasked(data: Any) -> Any:
    """Turn masked values into NaN; scikit-learn would use the numbers under the mask."""
    return data.astype(np.float64).filled(np.nan) if np.ma.is_masked(data) else data


def unchecked_columns(X: Any) -> list[Any] | None:
    """A DataFrame's column names if scikit-learn ignores them, as it does numeric gene IDs."""
    named = is_pandas(X) and X.ndim == 2 and not all(isinstance(name, str) for name in X.columns)
    return X.columns.tolist() if named else None


def require_same_columns(X: Any, fitted: list[Any] | None) -> None:
    """Hold such names to scikit-learn's rule for text names: the same, in the same order."""
    if fitted is None or (names := unchecked_columns(X)) is None:
        return
    for position, (name, expected) in enumerate(zip(names, fitted, strict=False)):
        if str(name) != str(expected):  # a blank name is NaN, which differs from itself
            raise ValueError(
                f"X must have the columns that it had in fit, in the same order, but has "
                f"{name!r} in place of {expected!r} at position {position}"
            )
