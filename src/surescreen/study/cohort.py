"""Rank the features of a real cohort."""

from pathlib import Path
from typing import Any

from surescreen.datasets import load_survset
from surescreen.screening.api import screen_many
from surescreen.screening.procedure import Procedure
from surescreen.study.results import CohortResult, Ranking
from surescreen.study.versions import versions


def rank_cohort(
    inputs: list[Path], outputs: list[Path], survset: str, methods: dict[str, Any], size: int | None
) -> None:
    """Workflow job: screen all patients of a cohort."""
    cohort = load_survset(survset)
    procedures = {label: Procedure(**fields) for label, fields in methods.items()}
    results = screen_many(cohort.X, cohort.time, cohort.event, procedures=procedures, size=size)
    result = CohortResult(
        patients=len(cohort.time),
        events=int(cohort.event.sum()),
        features=cohort.X.columns.tolist(),
        rankings={
            label: Ranking(
                columns=(result.ranking + 1).tolist(),
                scores=result.scores[result.ranking].tolist(),
                kept=len(result.selected),
            )
            for label, result in results.items()
        },
        versions=versions("SurvSet"),
    )
    result.write(outputs[0])
