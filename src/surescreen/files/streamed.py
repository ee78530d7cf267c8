"""A matrix that stays on disk, or sparse, and gives dense blocks on demand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from surescreen.arrays import Ints
from surescreen.files.numbers import without_codes


@dataclass(frozen=True, eq=False)
class Streamed:
    """Some `rows` and `columns` of a memory-mapped or sparse `base`, samples in rows.

    The numbers in `codes` are read as missing.
    """

    base: Any
    rows: Ints
    columns: Ints
    codes: tuple[float, ...] = ()
    samples: Sequence[str] = ()
    features: Sequence[str] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    @property
    def T(self) -> "Streamed":
        return Streamed(self.base.T, self.columns, self.rows, self.codes)

    def keep(self, columns: Ints) -> "Streamed":
        """Choose columns without reading them."""
        return replace(self, columns=self.columns[columns])

    def __getitem__(self, key: tuple[Any, Any]) -> NDArray[Any]:
        """Read the block at the crossing of some rows and some columns."""
        rows, columns = self.rows[key[0]], self.columns[key[1]]
        wanted = np.atleast_1d(columns)
        adjacent = len(wanted) > 0 and (np.diff(wanted) == 1).all()
        block = self.base[:, slice(wanted[0], wanted[-1] + 1) if adjacent else wanted]
        block = block.toarray() if hasattr(block, "toarray") else np.asarray(block)
        return without_codes(block[rows] if np.ndim(columns) else block[rows, 0], self.codes)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self[:, :], dtype=dtype)
