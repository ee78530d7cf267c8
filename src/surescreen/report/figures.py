"""Draw a study's figure from its summary."""

from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from surescreen.report import cohort_figures, simulation_figures
from surescreen.report.plot_style import STYLE
from surescreen.study.results import Summary


def draw_figure(
    inputs: list[Path],
    outputs: list[Path],
    kind: str,
    width: float,
    height: float,
    table: str | None,
    metric: str | None,
    cohort: str | None,
    methods: list[dict[str, Any]],
) -> None:
    """Workflow job: draw one figure as SVG and PDF.

    Each of `methods` has its `key`, and the `label`, `method` and `sufficient` of its entry.
    """
    summary = Summary.read(inputs[0])
    if cohort and (result := summary.cohorts[cohort].result):
        methods = [each for each in methods if each["key"] in result.kept]
    labels = {each["key"]: each["label"] or each["key"] for each in methods}
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(width, height), layout="constrained")
        match kind:
            case "agreement":
                simulation_figures.agreement(figure, summary)
            case "methods":
                simulation_figures.methods(figure, summary, table, metric, labels)
            case "steps":
                simulation_figures.steps(figure, summary, metric or "")
            case "concordance":
                cohort_figures.concordance(figure, summary.cohorts[cohort or ""], methods)
            case _:
                getattr(cohort_figures, kind)(figure, summary.cohorts[cohort or ""], labels)
        figure.savefig(outputs[0], metadata={"Date": None})
        figure.savefig(outputs[1], metadata={"CreationDate": None})
