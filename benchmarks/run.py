"""Time surescreen beside its peers, on one thread: python benchmarks/run.py [WORD ...]

Words choose the jobs whose names hold one of them. Times are the best of several runs, after a
first that compiles. Only the ratios carry over to another machine.
"""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1")

import sys
import time

from cases import cases


def best_time(function, seconds=2.0):
    function()
    times = []
    while len(times) < 3 or sum(times) < seconds:
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return min(times)


def main(words):
    print("| Job | Peer | Ours | Peer's | Ratio |\n|---|---|--:|--:|--:|")
    for case in cases():
        if not words or any(word.lower() in case.job.lower() for word in words):
            ours, peer = best_time(case.ours), best_time(case.theirs) * case.peer_scale
            times = " | ".join(f"{seconds * 1000:,.1f} ms" for seconds in (ours, peer))
            print(f"| {case.job} | {case.peer} | {times} | {peer / ours:,.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
