"""Figures about simulations."""

import itertools
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from surescreen.report.plot_style import BLUE, GREY, ORANGE
from surescreen.study.metrics import PRIMARY, metric
from surescreen.study.results import Cell, Summary

MOST_IN_LEGEND = 10
_VERDICTS: dict[str, dict[str, Any]] = {
    "agrees": {"marker": "o", "s": 7, "color": BLUE, "alpha": 0.4, "linewidths": 0},
    "erratum": {"marker": "s", "s": 12, "facecolors": "none", "edgecolors": GREY, "lw": 0.6},
    "differs": {"marker": "x", "s": 14, "color": ORANGE, "linewidths": 0.8},
}
_PATHS = {"AOR": "AOR (%)", "largest_fit": "Largest absolute coefficient"}


def agreement(figure: Figure, summary: Summary) -> None:
    """Our values against the published ones, with a panel for each kind of metric."""
    families: dict[str, list[Cell]] = defaultdict(list)
    for cell in summary.cells:
        if cell.published is not None and cell.value is not None:
            families[metric(cell.metric).family].append(cell)
    if not families:
        figure.text(0.5, 0.5, "No cell of this run has a published value.", ha="center")
        return
    panels = figure.subplots(1, len(families), squeeze=False)[0]
    legend = {}
    for axes, (family, cells) in zip(panels, families.items(), strict=True):
        for verdict, style in _VERDICTS.items():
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


def methods(
    figure: Figure, summary: Summary, table: str | None, name: str | None, labels: Mapping[str, str]
) -> None:
    """One metric of a table, with a line for each scenario and a mark for each method."""
    cells = [cell for cell in summary.cells if cell.table == table and cell.value is not None]
    names = [cell.metric for cell in cells]
    name = name or next((each for each in (*PRIMARY.values(), *names) if each in names), "")
    cells = [cell for cell in cells if cell.metric == name and cell.method in labels]
    if not cells:
        figure.text(0.5, 0.5, "No method gave a result.", ha="center")
        return
    lines = {scenario: k for k, scenario in enumerate(dict.fromkeys(c.scenario for c in cells))}
    by_method = {key: [cell for cell in cells if cell.method == key] for key in labels}
    compared = [each for each in summary.comparisons if each.table == table]
    # Of many methods, only those that are compared, and their best rival, get their own mark.
    named = {each.method for each in compared} | {each.best for each in compared[-1:]}
    named = set(labels) if len(labels) <= MOST_IN_LEGEND else named
    axes, markers = figure.subplots(), itertools.cycle("oDs^vP<X>*")
    legend: dict[str, Any] = {}
    for key, members in by_method.items():
        values, places = [c.value or 0 for c in members], [lines[c.scenario] for c in members]
        if key not in named:
            legend["Other methods"] = axes.scatter(values, places, 25, GREY, marker="|", lw=0.6)
        elif members:
            shift = 0.5 * ((sorted(named).index(key) + 0.5) / len(named) - 0.5)
            errors = [cell.se or 0 for cell in members]
            shifted = [place + shift for place in places]
            style: dict[str, Any] = {"fmt": next(markers), "markersize": 3.5, "elinewidth": 0.7}
            legend[labels[key]] = axes.errorbar(values, shifted, xerr=errors, zorder=3, **style)
    axes.set_yticks(range(len(lines)), [line.partition(" ")[2] or line for line in lines])
    axes.set(ylim=(len(lines) - 0.5, -0.5), xlabel=f"{name}, ± one standard error")
    axes.set_yticks([k + 0.5 for k in range(len(lines) - 1)], minor=True)
    axes.tick_params(axis="y", which="both", length=0)
    axes.grid(axis="y", which="minor", color="#e4e7ec", linewidth=0.6)
    figure.legend(legend.values(), legend.keys(), loc="outside lower center", ncols=5)


def steps(figure: Figure, summary: Summary, name: str) -> None:
    """The mean of a measurement after each step of the predictors that record their path."""
    axes, paths = figure.subplots(), summary.paths.get(name, {})
    for label, path in paths.items():
        axes.plot(range(1, len(path) + 1), path, marker="o", markersize=2.5, label=label)
    axes.set(xlabel="Step k", ylabel=_PATHS[name])
    axes.set_ylim(bottom=min([0.0, *itertools.chain(*paths.values())]))
    if len(paths) > 1:
        axes.legend()
