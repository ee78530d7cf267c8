"""The jobs of one study, from its design files to its report."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from surescreen.screening.procedure import Procedure
from surescreen.study.config import Settings, Study
from surescreen.study.layout import lay_out
from surescreen.study.scenarios import (
    Scenario,
    at_key,
    choose_methods,
    expand,
    natural,
    resolve_methods,
)
from surescreen.workflow.fingerprint import PACKAGE
from surescreen.workflow.jobs import Job, Jobs

TEMPLATES = sorted((PACKAGE / "report" / "templates").iterdir())


@dataclass(frozen=True)
class StudyPlan:
    """A study's report job, and what the index needs of it."""

    study: Study
    summary: str
    cohorts: dict[str, str]
    report: Job


def plan_study(jobs: Jobs, name: str, settings: Settings, published_folder: Path) -> StudyPlan:
    """Check a study, and add its jobs."""
    study = settings.studies[name]
    if not any(study.scenarios.values()) and not study.cohorts:
        raise ValueError("a study needs scenarios or cohorts")
    cohorts = {cohort: _cohort(jobs, name, study, cohort) for cohort in sorted(study.cohorts)}
    summary = _summary(jobs, name, settings, published_folder)
    figures = {
        figure: _figure(jobs, name, study, figure, summary, cohorts)
        for figure in sorted(study.figures, key=natural)
    }
    report = jobs.publish(
        f"report-{name}",
        [f"reports/{name}.html", f"reports/{name}.tex"]
        + [f"reports/figures/{name}-{figure}.pdf" for figure in figures]
        + [f"reports/{name}-{cohort}.csv" for cohort in cohorts],
        "surescreen.report.study_page:write_report",
        {
            "study": study.model_dump(mode="json", exclude_unset=True),
            "cohorts": list(cohorts),
            "figures": list(figures),
        },
        [summary, *cohorts.values(), *(path for job in figures.values() for path in job.outputs)],
        TEMPLATES,
    )
    return StudyPlan(study, summary, cohorts, report)


def _summary(jobs: Jobs, name: str, settings: Settings, published_folder: Path) -> str:
    study = settings.studies[name]
    scenarios = expand(study)
    inputs = _published(study, published_folder)
    published = list(range(len(inputs)))
    described = {}
    for scenario in scenarios:
        blocks = _blocks(jobs, name, settings, scenario)
        described[scenario.name] = {
            "levels": scenario.levels,
            "metrics": scenario.metrics,
            "blocks": list(range(len(inputs), len(inputs) + len(blocks))),
        }
        inputs += blocks
    position = {scenario: number for number, scenario in enumerate(sorted(described))}
    tables = [
        {
            "name": table,
            "scenarios": [position[scenario.name] for scenario in layout.scenarios],
            "methods": layout.order["method"],
            "metrics": layout.order["metric"],
        }
        for table, layout in lay_out(study, scenarios).items()
    ]
    fields = {"scenarios": described, "tables": tables, "published": published}
    job = jobs.add(
        "summary",
        (name, "summary"),
        "surescreen.study.summary:summarise",
        {"study": name, "seed": settings.seed, **fields},
        inputs,
    )
    return job.outputs[0]


def _published(study: Study, folder: Path) -> list[str]:
    if study.published is None:
        return []
    for path in (folder / study.published, Path(study.published)):
        if path.is_file():
            return [str(path), str(folder / "notes.csv")]
    raise ValueError(f"published: there is no file {study.published!r}, here or in {folder}")


def _blocks(jobs: Jobs, name: str, settings: Settings, scenario: Scenario) -> list[str]:
    # Defaults stay out of the key, so that a new optional field does not empty every cache.
    law = scenario.design.model_dump(mode="json", exclude_defaults=True)
    design = jobs.add(
        "design",
        (name, scenario.name),
        "surescreen.study.design_file:write_design",
        {"scenario": scenario.name, "seed": settings.seed, "design": law},
    )
    sets: dict[str, dict[str, Procedure]] = defaultdict(dict)
    for label, procedure in scenario.procedures.items():
        sets[settings.studies[name].methods[label].set or label][label] = procedure
    count = scenario.paper_replicates if settings.replicates == "paper" else settings.replicates
    blocks = []
    for method_set, procedures in sorted(sets.items()):
        for first in range(1, count + 1, settings.block_size):
            last = min(first + settings.block_size - 1, count)
            job = jobs.add(
                "replicates",
                (name, scenario.name, f"{method_set}-{first}-{last}"),
                "surescreen.study.screening:simulate_block",
                {"methods": _fields(procedures), "first": first, "last": last},
                design.outputs,
                _functions(procedures),
            )
            blocks += job.outputs
    return blocks


def _cohort(jobs: Jobs, name: str, study: Study, cohort_name: str) -> str:
    cohort = study.cohorts[cohort_name]
    with at_key(f"cohorts.{cohort_name}"):
        procedures = resolve_methods(study, choose_methods(study, cohort.methods), "survival")
    job = jobs.add(
        "cohort",
        (name, cohort_name),
        "surescreen.study.cohort:rank_cohort",
        {"survset": cohort.survset, "methods": _fields(procedures), "size": cohort.size},
        loads=_functions(procedures),
    )
    return job.outputs[0]


def _figure(
    jobs: Jobs, name: str, study: Study, figure_name: str, summary: str, cohorts: Mapping[str, str]
) -> Job:
    figure = study.figures[figure_name]
    if figure.kind == "scores" and figure.cohort not in cohorts:
        raise ValueError(f"figures.{figure_name}.cohort: name one of the study's cohorts")
    return jobs.add(
        "figure",
        (name, figure_name),
        "surescreen.report.figures:draw_figure",
        figure.model_dump(mode="json", exclude={"caption", "cohort"}),
        [cohorts.get(figure.cohort or "", summary)],
    )


def _fields(procedures: Mapping[str, Procedure]) -> dict[str, Any]:
    return {label: asdict(procedure) for label, procedure in procedures.items()}


def _functions(procedures: Mapping[str, Procedure]) -> set[str]:
    return {name for procedure in procedures.values() for name in procedure.functions()}
