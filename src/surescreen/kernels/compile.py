"""How kernels are compiled: on first use, without the GIL, and cached where possible."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` with arithmetic in the order written."""
    return _compile(function, fastmath={"contract"})


def reducing_kernel(function: Function) -> Function:
    """Compile `function` with leave to reorder arithmetic, so that its sums use SIMD.

    Not for code that subtracts an offset to keep precision: the subtraction may be moved.
    """
    return _compile(function, fastmath={"contract", "reassoc", "nsz"})


@intrinsic
def prefetch(_context: Any, address: Any) -> Any:
    """Ask for the cache line at an address. It is an instruction, so no kernel can go stale."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        # For reading, into the second-level cache, as data
        builder.call(function, [builder.inttoptr(arguments[0], pointer), flag(0), flag(2), flag(1)])

    return types.void(types.int64), generate


def _compile(function: Function, fastmath: set[str]) -> Any:
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": fastmath}
    try:
        return numba.njit(function, cache=True, **options)
    except RuntimeError:  # numba found no writable folder, as in a read-only installation
        return numba.njit(function, **options)
