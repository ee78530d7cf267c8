"""Paired differences between one method and the best of the others."""

from collections.abc import Sequence

import numpy as np

from surescreen.study.blocks import Blocks
from surescreen.study.metrics import metric
from surescreen.study.results import Comparison


def compare(
    table: str, scenarios: Sequence[Blocks], method: str, rivals: Sequence[str], criterion: str
) -> list[Comparison]:
    """Compare in each scenario, then over all of them with the rival that is best on average.

    The best is chosen on the same replicates, which leans slightly against `method`.
    """
    pairs = {
        blocks.scenario: {
            rival: paired
            for rival in rivals
            if (paired := _paired(blocks, method, rival, criterion)).size
        }
        for blocks in scenarios
    }
    pairs = {name: found for name, found in pairs.items() if found}
    groups = {name: [found] for name, found in pairs.items()}
    groups |= {"": list(pairs.values())} if len(pairs) > 1 else {}
    comparisons = []
    for scenario, members in groups.items():
        means = {
            rival: np.mean([found[rival].mean(axis=1) for found in members], axis=0)
            for rival in rivals
            if all(rival in found for found in members)
        }
        if means:
            best = max(means, key=lambda rival: means[rival][1])
            gaps = [np.subtract(*found[best]) for found in members]
            variances = [gap.var(ddof=1) / len(gap) for gap in gaps if len(gap) > 1]
            comparisons.append(
                Comparison(
                    table=table,
                    scenario=scenario,
                    method=method,
                    metric=criterion,
                    value=means[best][0],
                    best=best,
                    best_value=means[best][1],
                    se=np.sqrt(sum(variances)) / len(gaps) if len(variances) == len(gaps) else None,
                )
            )
    return comparisons


def _paired(blocks: Blocks, method: str, rival: str, criterion: str) -> np.ndarray:
    """Both methods' values, shape (2, m), on the replicates where neither failed."""
    both = [blocks.successes.get(name, {"replicate": np.empty(0)}) for name in (method, rival)]
    ours, theirs = (rows["replicate"] for rows in both)
    common, *positions = np.intersect1d(ours, theirs, return_indices=True)
    if not len(common):
        return np.empty((2, 0))
    measure = metric(criterion).measure
    return np.array([measure(rows)[at] for rows, at in zip(both, positions, strict=True)])
