"""The jobs that analyse a real cohort."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from surescreen.study.config import Cohort, Study
from surescreen.study.scenarios import resolve_methods
from surescreen.workflow.jobs import Jobs
from surescreen.workflow.simulation_plan import method_set, ranges

SPLITS_PER_JOB = 10
_PRESENTATION = {"title", "description", "supply", "methods", "genes", "prediction", "splits"}


@dataclass(frozen=True)
class CohortPlan:
    """The cohort's summary, and its features' ranks if it has data."""

    summary: str
    ranks: str | None


def plan_cohort(
    jobs: Jobs, study: Study, name: str, cohort: Cohort, seed: int, published_folder: Path
) -> CohortPlan:
    """Check a cohort, and add its jobs."""
    methods = method_set(resolve_methods(study, cohort.methods, "screening", "survival"), True)
    described = {"genes": cohort.genes, "prediction": cohort.prediction}
    inputs, published = list[str](), {}
    for key, table in described.items():
        if table and table.published:
            published[key] = len(inputs)
            inputs.append(published_file(table.published, published_folder))
    main, ranks, splits = None, None, []
    if cohort.has_data:
        fields = cohort.model_dump(mode="json", exclude=_PRESENTATION, exclude_defaults=True)
        # A job needs to know only whether there are further splits, so more reuse the first.
        fields["splits"] = min(cohort.splits, 1)
        settings: dict[str, Any] = {"cohort": fields, "methods": methods.fields, "seed": seed}
        files = [path for path in (cohort.matrix, cohort.outcomes) if path]
        rest = (files, methods.loads, methods.own_code, methods.alone)
        function = "surescreen.study.cohort:analyse_main_split"
        result, ranks = jobs.add("cohort", [name], function, settings, *rest).outputs
        main = len(inputs)
        inputs.append(result)
        for first, last in ranges(cohort.splits, SPLITS_PER_JOB):
            function, numbers = (
                "surescreen.study.cohort:analyse_splits",
                {"first": first, "last": last},
            )
            splits.append(len(inputs))
            labels = [f"{name}-{first}-{last}"]
            inputs += jobs.add("splits", labels, function, settings | numbers, *rest).outputs
    tables = {key: table.table if table else name for key, table in described.items()}
    summary = jobs.add(
        "summary",
        ["cohorts", name],
        "surescreen.study.cohort_summary:summarise_cohort",
        {"name": name, "tables": tables, "published": published, "main": main, "splits": splits},
        inputs,
    )
    return CohortPlan(summary.outputs[0], ranks)


def published_file(name: str, folder: Path) -> str:
    """Find a file of printed numbers among the built-in ones, or by its own path."""
    for path in (folder / name, Path(name)):
        if path.is_file():
            return str(path)
    raise ValueError(f"published: there is no file {name!r}, here or in {folder}")
