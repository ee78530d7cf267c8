"""Spread calls of compiled kernels, which release the GIL, over threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numba

# Starting a thread costs about as much as a task does.
MIN_TASKS_PER_THREAD = 3


def run_in_threads(task: Callable[[int], None], items: range, threads: int | None) -> None:
    """Call `task` on each item; the error of the first item that fails is the one raised."""
    workers = min(threads or _available_cores(), len(items) // MIN_TASKS_PER_THREAD)
    if workers <= 1:
        for item in items:
            task(item)
        return
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(task, items))


def _available_cores() -> int:
    # Workflow engines and cluster schedulers state a job's share of the machine in this variable.
    limit = os.environ.get("OMP_NUM_THREADS", "")
    if limit.isdigit() and int(limit) > 0:
        return int(limit)
    return numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
