"""Spread calls of compiled kernels, which release the GIL, over threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numba

# Starting a thread costs about as much as a task does.
MIN_TASKS_PER_THREAD = 3


def run_in_threads(
    task: Callable[[int], None],
    items: range,
    threads: int | None,
    report: Callable[[float], None] = lambda share: None,
) -> None:
    """Call `task` on each item; the error of the first item that fails is the one raised.

    `report` is told the share of the items that is done, always in the calling thread.
    """
    workers = min(threads or _available_cores(), len(items) // MIN_TASKS_PER_THREAD)
    if workers <= 1:
        for done, item in enumerate(items, 1):
            task(item)
            report(done / len(items))
        return
    # Workers help themselves: a future for each item would cost more time with the GIL held.
    pending, stop = iter(items), Event()
    finished: list[int] = []
    errors: dict[int, BaseException] = {}

    def work(report: Callable[[float], None]) -> None:
        while not stop.is_set() and (item := next(pending, None)) is not None:
            try:
                task(item)
            except BaseException as error:
                errors[item] = error
                stop.set()
            finished.append(item)
            report(len(finished) / len(items))

    with ThreadPoolExecutor(workers - 1) as pool:
        try:
            for _ in range(workers - 1):
                pool.submit(work, lambda share: None)
            work(report)
        finally:
            stop.set()
    if errors:
        raise errors[min(errors)]
    report(1.0)


def _available_cores() -> int:
    # Workflow engines and cluster schedulers state a job's share of the machine in this variable.
    limit = os.environ.get("OMP_NUM_THREADS", "")
    if limit.isdigit() and int(limit) > 0:
        return int(limit)
    return numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
