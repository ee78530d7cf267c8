"""How kernels are compiled: on first use, without the GIL, and cached where possible."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` with arithmetic in the order written."""
    return _compile(function, fastmath={"contract"})


def reducing_kernel(function: Function) -> Function:
    """Compile `function` with leave to reorder arithmetic, so that its sums use SIMD.

    Not for code that subtracts an offset to keep precision: the subtraction may be moved.
    """
    return _compile(function, fastmath={"contract", "reassoc", "nsz"})


def _compile(function: Function, fastmath: set[str]) -> Any:
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": fastmath}
    try:
        return numba.njit(function, cache=True, **options)
    except RuntimeError:  # numba found no writable folder, as in a read-only installation
        return numba.njit(function, **options)
