"""Figures, drawn from stored results."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from surescreen.study.metrics import metric
from surescreen.study.results import Cell, CohortResult, Summary

BLUE, ORANGE, GREY = "#1f5f99", "#c2410c", "#6b7280"
_STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "text.parse_math": False,  # a label with dollar signs is text
    "svg.hashsalt": "surescreen",  # the same figure gives the same bytes
    "pdf.fonttype": 42,
}
_MARKERS: dict[str, dict[str, Any]] = {
    "agrees": {"marker": "o", "s": 7, "color": BLUE, "alpha": 0.4, "linewidths": 0},
    "erratum": {"marker": "s", "s": 12, "facecolors": "none", "edgecolors": GREY, "lw": 0.6},
    "differs": {"marker": "x", "s": 14, "color": ORANGE, "linewidths": 0.8},
}


def draw_figure(
    inputs: list[Path], outputs: list[Path], kind: str, width: float, height: float
) -> None:
    """Workflow job: draw one figure as SVG and PDF."""
    with matplotlib.rc_context(_STYLE):
        figure = Figure(figsize=(width, height), layout="constrained")
        {"agreement": _agreement, "scores": _scores}[kind](figure, inputs[0])
        figure.savefig(outputs[0], metadata={"Date": None})
        figure.savefig(outputs[1], metadata={"CreationDate": None})


def _agreement(figure: Figure, summary: Path) -> None:
    families: dict[str, list[Cell]] = defaultdict(list)
    for cell in Summary.read(summary).cells:
        if cell.published is not None and cell.value is not None:
            families[metric(cell.metric).family].append(cell)
    if not families:
        figure.text(0.5, 0.5, "No cell of this run has a published value.", ha="center")
        return
    panels = figure.subplots(1, len(families), squeeze=False)[0]
    legend = {}
    for axes, (family, cells) in zip(panels, families.items(), strict=True):
        for verdict, style in _MARKERS.items():
            points = [(float(c.published or 0), c.value) for c in cells if c.verdict == verdict]
            if points:
                legend[verdict] = axes.scatter(*zip(*points, strict=True), **style)
        if metric(cells[0].metric).logarithmic:
            axes.set_xscale("symlog", linthresh=1, linscale=0.4)
            axes.set_yscale("symlog", linthresh=1, linscale=0.4)
            axes.xaxis.set_major_formatter(ScalarFormatter())
            axes.yaxis.set_major_formatter(ScalarFormatter())
            axes.autoscale_view()
        limits = (*axes.get_xlim(), *axes.get_ylim())
        span = (min(limits), max(limits))
        axes.plot(span, span, color=GREY, linewidth=0.6, zorder=0)
        axes.set(xlim=span, ylim=span, title=family, xlabel="Published", box_aspect=1)
    panels[0].set_ylabel("Ours")
    figure.legend(legend.values(), legend.keys(), loc="outside lower center", ncols=3)


def _scores(figure: Figure, cohort: Path) -> None:
    axes = figure.subplots()
    for label, ranking in CohortResult.read(cohort).rankings.items():
        axes.plot(range(1, len(ranking.scores) + 1), ranking.scores, label=label)
        axes.axvline(ranking.kept + 0.5, color=GREY, linestyle="--", linewidth=0.8)
    axes.set(xscale="log", xlabel="Rank", ylabel="Score")
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.legend()
