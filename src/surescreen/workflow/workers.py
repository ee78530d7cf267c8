"""Processes that run one job after another, so that imports and kernels are loaded once a core."""

import atexit
import json
import os
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from queue import Empty, SimpleQueue

from surescreen.workflow.jobs import Job

# Snakemake bounds the libraries' threads in this way, but only for shell commands.
THREAD_LIMITS = [f"{name}_NUM_THREADS" for name in ("OMP", "OPENBLAS", "MKL", "NUMEXPR", "NUMBA")]
THREAD_LIMITS += ["VECLIB_MAXIMUM_THREADS"]


class JobError(RuntimeError):
    """A job raised an error, or its process died."""


class Workers:
    """A pool that grows to as many processes as there are jobs at once.

    A worker ends when its input closes, so none outlives a run that is killed.
    """

    def __init__(self) -> None:
        self._idle: dict[int, SimpleQueue[subprocess.Popen[str]]] = defaultdict(SimpleQueue)
        atexit.register(self.close)

    def run(self, job: Job, log: str, threads: int = 1) -> None:
        """Run a job, with all that it prints in `log`. Several threads may call this at once."""
        # A job that must run alone has a pool of its own.
        idle = SimpleQueue() if job.alone else self._idle[threads]
        try:
            worker = idle.get_nowait()
        except Empty:
            worker = _start(threads)
        assert worker.stdout is not None
        request = {"call": job.call, "inputs": job.inputs, "outputs": job.outputs, "log": log}
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=worker.stdin, flush=True)
        succeeded = bool(worker.stdout.readline())
        if succeeded and not job.alone:
            idle.put(worker)
        else:
            worker.communicate()
        if not succeeded:
            raise JobError(f"the job ended with status {worker.returncode}; see {log}")

    def close(self) -> None:
        """End the idle workers."""
        for idle in self._idle.values():
            while not idle.empty():
                idle.get().communicate()


def _start(threads: int) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-m", "surescreen.workflow.job"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | dict.fromkeys(THREAD_LIMITS, str(threads)),
    )
