"""Time surescreen beside its peers: python benchmarks/run.py [PATTERN]

The pattern, a regular expression, chooses jobs by name. Everything runs on one thread unless its
name says otherwise. Only the ratios, the peer's time over ours, carry over to another machine.
The R peers run if Rscript is on the PATH or named in RSCRIPT.
"""

import os

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1")

import re
import sys

import averaging
import command
import methods
import scaling
import tasks
from cases import best_time


def main(pattern=""):
    print("| Job | Peer | Ours | Peer's | Ratio |\n|---|---|--:|--:|--:|")
    for module in (methods, tasks, averaging, command, scaling):
        for case in module.cases():
            if re.search(pattern, case.job):
                turns = (case.ours, case.theirs) * case.rounds
                found = [best_time(function, 1 / case.rounds) for function in turns]
                ours, peer = min(found[::2]), min(found[1::2])
                times = " | ".join(f"{seconds * 1000:,.1f} ms" for seconds in (ours, peer))
                names = f"{case.job} | {case.peer}{case.remark()}"
                print(f"| {names} | {times} | {peer / ours:,.2f} |", flush=True)
    if re.search(pattern, "Threads"):
        print("\n| Method | Two threads over one | A bare loop |\n|---|--:|--:|")
        for method, gain, limit in scaling.gains_from_a_second_thread():
            print(f"| {method} | {gain:.2f} | {limit:.2f} |", flush=True)
    if re.search(pattern, "Memory"):
        megabytes = scaling.megabytes_for_a_million_features()
        print(f"\nMemory beyond the mapped file, at 200 x 1,000,000: {megabytes} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
