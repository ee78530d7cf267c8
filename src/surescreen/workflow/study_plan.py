"""The jobs of one study, from its design files to its report."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from surescreen.study.claims import check_claims
from surescreen.study.config import Study
from surescreen.study.layout import Layout, figures_of, lay_out
from surescreen.study.metrics import PRIMARY
from surescreen.study.published import Published
from surescreen.study.scenarios import Scenario, at_key, choose_methods, cohorts_of, expand
from surescreen.workflow.cohort_plan import plan_cohort, published_file
from surescreen.workflow.fingerprint import PACKAGE
from surescreen.workflow.jobs import Job, Jobs
from surescreen.workflow.settings import Configuration
from surescreen.workflow.simulation_plan import plan_blocks

TEMPLATES = sorted((PACKAGE / "report" / "templates").glob("*.*"))


@dataclass(frozen=True)
class StudyPlan:
    """A checked study, its summary, and each cohort's file of ranks."""

    study: Study
    layouts: dict[str, Layout]
    summary: str
    ranks: dict[str, str]


def plan_study(jobs: Jobs, name: str, configuration: Configuration) -> StudyPlan:
    """Check a study, and add the jobs that lead to its summary."""
    settings, published_folder = configuration.settings, configuration.folder / "published"
    study = settings.studies[name]
    scenarios, cohorts = expand(study), {}
    for key, cohort in cohorts_of(study).items():
        with at_key(f"cohorts.{key}"):
            cohorts[key] = plan_cohort(jobs, study, key, cohort, settings.seed, published_folder)
    if not scenarios and not cohorts:
        raise ValueError(
            "only: no scenario matches" if study.only else "it needs scenarios or cohorts"
        )
    check_claims(study)
    layouts = lay_out(study, scenarios)
    inputs = [cohort.summary for cohort in cohorts.values()]
    fields: dict[str, Any] = {"study": name, "seed": settings.seed, "reference": study.reference}
    fields |= {"cohorts": {key: k for k, key in enumerate(cohorts)}, "published": []}
    if study.published:
        fields["published"] = [len(inputs), len(inputs) + 1]
        inputs += [published_file(study.published, published_folder)]
        inputs += [str(published_folder / "notes.csv")]
        with at_key("published"):
            Published(*map(Path, inputs[-2:]))
    changed = _changed(study, scenarios, configuration.originals.get(name))
    fields["scenarios"] = {}
    for scenario in scenarios:
        blocks = plan_blocks(jobs, study, settings, scenario)
        fields["scenarios"][scenario.name] = {
            "levels": scenario.levels,
            "metrics": scenario.metrics + scenario.other_metrics,
            "changed": changed.get(scenario.name, []),
            "blocks": list(range(len(inputs), len(inputs) + len(blocks))),
        }
        inputs += blocks
    position = {scenario: k for k, scenario in enumerate(sorted(fields["scenarios"]))}
    fields["tables"] = [_table(study, key, layout, position) for key, layout in layouts.items()]
    summary = jobs.add("summary", [name], "surescreen.study.summary:summarise", fields, inputs)
    ranks = {key: cohort.ranks for key, cohort in cohorts.items() if cohort.ranks}
    return StudyPlan(study, layouts, summary.outputs[0], ranks)


def plan_report(jobs: Jobs, label: str, name: str, plan: StudyPlan, folder: str) -> Job:
    """Add a study's figures, and return the job that writes its report into `folder`."""
    study, figures = plan.study, {}
    for key, figure in figures_of(study, plan.layouts).items():
        settings = figure.model_dump(mode="json", exclude={"caption", "number"})
        shown = plan.layouts[figure.table].order["method"] if figure.table else None
        cohort = study.cohorts.get(figure.cohort or "")
        methods = figure.methods or shown or (cohort and cohort.methods) or sorted(study.methods)
        settings["methods"] = [
            {"key": k, **study.methods[k].model_dump(include={"label", "method", "sufficient"})}
            for k in methods
        ]
        function = "surescreen.report.figures:draw_figure"
        figures[key] = jobs.add("figure", [name, key], function, settings, [plan.summary])
    drawn = [path for job in figures.values() for path in job.outputs]
    return jobs.publish(
        label,
        [f"{folder}/{name}.html", f"{folder}/{name}.tex"]
        + [f"{folder}/figures/{name}-{figure}.pdf" for figure in figures]
        + [f"{folder}/{name}-{cohort}.csv" for cohort in plan.ranks],
        "surescreen.report.study_page:write_report",
        {"study": study.model_dump(mode="json", exclude_unset=True), "ranks": list(plan.ranks)},
        [plan.summary, *drawn, *plan.ranks.values()],
        TEMPLATES,
    )


def _changed(
    study: Study, scenarios: list[Scenario], original: Study | None
) -> dict[str, list[str]]:
    """By scenario, the methods that a user's changes have parted from the published numbers."""
    if original is None or original.published != study.published:
        return {}
    before = {
        (scenario.name, label): (scenario.design, method.fields)
        for scenario in expand(original)
        for label, method in scenario.methods.items()
    }
    return {
        s.name: [k for k, m in s.methods.items() if before.get((s.name, k)) != (s.design, m.fields)]
        for s in scenarios
    }


def _table(study: Study, name: str, layout: Layout, position: Mapping[str, int]) -> dict[str, Any]:
    methods, chosen = layout.order["method"], layout.table.compare
    compared = [label for label in methods if _is_compared(study, label, layout.scenarios)]
    return {
        "name": name,
        "scenarios": [position[scenario.name] for scenario in layout.scenarios],
        "methods": methods,
        "metrics": layout.order["metric"],
        "compared": compared if chosen is None else choose_methods(study, chosen),
        "rivals": [label for label in methods if label not in (*compared, *(chosen or ()))],
        "criterion": PRIMARY[layout.scenarios[0].design.task],
    }


def _is_compared(study: Study, label: str, scenarios: list[Scenario]) -> bool:
    is_own = any(label in s.methods and s.methods[label].is_own for s in scenarios)
    return is_own if (asked := study.methods[label].compare) is None else asked
