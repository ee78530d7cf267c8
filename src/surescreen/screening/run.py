"""One screen from validated input to results: scores, cut-offs and what they report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Any

import numpy as np

from surescreen.arrays import Floats
from surescreen.matrix import Matrix
from surescreen.outcomes import Outcome
from surescreen.screening.catalog import CENSORING_MODEL
from surescreen.screening.covariates import Covariate, adjustment_basis
from surescreen.screening.cutoffs import default_size
from surescreen.screening.direction import directions
from surescreen.screening.options import Options
from surescreen.screening.permutation import default_permutations, permutation_test
from surescreen.screening.procedure import Procedure
from surescreen.screening.reader import BlockReader
from surescreen.screening.result import ScreenResult
from surescreen.screening.scoring import Report, score_features
from surescreen.screening.selection import Selector
from surescreen.screening.stability import half_samples


@dataclass(frozen=True)
class Data:
    """What is screened."""

    matrix: Matrix
    outcome: Outcome
    covariates: list[Covariate]


class _Progress:
    """Turns the shares of successive stages into counts of features scored."""

    def __init__(self, callback: Callable[[int, int], None] | None, p: int, passes: int) -> None:
        self._callback, self._p, self._total, self._planned = callback, p, p * passes, 0

    def stage(self, passes: int) -> Report:
        """Return the reporter of the next stage, which scores all features `passes` times."""
        start, length = self._planned, self._p * passes
        self._planned += length

        def report(share: float) -> None:
            # The last step is kept for `finish`, as a joint search follows the scores.
            if self._callback:
                self._callback(min(start + int(share * length), self._total - 1), self._total)

        return report

    def finish(self) -> None:
        if self._callback:
            self._callback(self._total, self._total)


def run(
    data: Data, procedures: Mapping[str, Procedure], options: Options
) -> dict[str, ScreenResult]:
    """Screen by each of the resolved `procedures`, and return the results by label."""
    named, data = data.outcome, replace(data, outcome=data.outcome.anonymous())
    n, p = data.matrix.shape
    count = options.permutations or (default_permutations(n, p, options.fdr) if options.fdr else 0)
    passes = 1 + (count + (options.stability or 0)) * len(procedures)
    progress = _Progress(options.progress, p, passes)
    size = options.size or default_size(n)
    reader, results = _rank(data, procedures, size, options, progress.stage(1))
    leading = [fields["selected"] for fields in results.values()]
    for label, fields in results.items():
        procedure = procedures[label]
        if count:
            report = progress.stage(count)
            fields |= permutation_test(
                reader, procedure, count, options.seed, options.threads, report
            )
        if options.fdr:
            # A rate that equals the limit may be computed a rounding error above it.
            passed = fields["q_values"] <= options.fdr * (1 + 1e-12)
            fields["selected"] = fields["ranking"][passed[fields["ranking"]]]
        if options.stability:
            kept = len(fields["selected"]) or size
            fields["stability"] = _stability(data, procedure, kept, options, progress)
    shown = [np.union1d(a, b["selected"]) for a, b in zip(leading, results.values(), strict=True)]
    signs = directions(reader, named, np.unique(np.concatenate(shown)), options.threads)
    for fields, positions in zip(results.values(), shown, strict=True):
        fields["direction"] = np.zeros(p, np.int8)
        fields["direction"][positions] = signs[positions]
    progress.finish()
    return {
        label: ScreenResult(
            method=procedures[label].method,
            features=data.matrix.features,
            event_coding=named.coding,
            outcome=named.kind,
            classes=named.labels,
            **fields,
        )
        for label, fields in results.items()
    }


def _rank(
    data: Data, procedures: Mapping[str, Procedure], size: int, options: Options, report: Report
) -> tuple[BlockReader, dict[str, dict[str, Any]]]:
    """Score the features, and return the fields of each result that describe its ranking."""
    matrix, outcome, threads = data.matrix, data.outcome, options.threads
    models = {each.censoring_model: each for each in procedures.values() if each.models_censoring}
    fits = {
        model: resolve_name(CENSORING_MODEL)(matrix, outcome, procedure, threads)
        for model, procedure in models.items()
    }
    curves = {model: curve for model, (curve, _) in fits.items() if curve}
    basis = adjustment_basis(data.covariates, outcome) if data.covariates else None
    reader = BlockReader(matrix, outcome, curves, options.missing == "pairwise", basis)
    marginals = [replace(procedure, sufficient=None) for procedure in procedures.values()]
    selector = Selector(reader, score_features(reader, marginals, threads, report), size, threads)
    return reader, {
        label: selector.select(each)
        | {"censoring": fits[each.censoring_model][1] if each.models_censoring else None}
        for label, each in procedures.items()
    }


def _stability(
    data: Data, procedure: Procedure, size: int, options: Options, progress: _Progress
) -> Floats:
    """The share of half subsamples in which each feature is among the best `size`."""
    counts, halves = np.zeros(data.matrix.shape[1]), options.stability or 0
    for rows in half_samples(data.outcome, halves, options.seed):
        covariates = [each.take(rows) for each in data.covariates]
        half = Data(data.matrix.subsample(rows), data.outcome.take(rows), covariates)
        try:
            _, results = _rank(half, {"": procedure}, size, options, progress.stage(1))
        except ValueError as error:
            raise ValueError(f"stability= cannot screen half of the samples: {error}") from error
        counts[results[""]["selected"]] += 1
    return counts / halves
