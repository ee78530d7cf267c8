"""Figures about real cohorts."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from surescreen.report.plot_style import BLUE, GREEN, GREY, ORANGE
from surescreen.study.results import RANDOM, CohortSummary

_STAGES = {
    None: ("Marginal", BLUE, "o-"),
    "one-stage": ("One-stage", GREEN, "^--"),
    "two-stage": ("Two-stage", ORANGE, "s:"),
}
_PROTOCOLS = {
    "C": ("Supplement's: fitted on the test patients", ORANGE, "s"),
    "honest_C": ("Honest, main split", GREY, "^"),
    "splits_C": ("Honest, mean over further splits", BLUE, "o"),
}


def scores(figure: Figure, cohort: CohortSummary, labels: Mapping[str, str]) -> None:
    """Each method's scores by rank, and the cut-off."""
    assert cohort.result is not None
    axes = figure.subplots()
    for key, label in labels.items():
        kept = cohort.result.kept[key]
        axes.plot(list(kept.profile), list(kept.profile.values()), label=label)
        axes.axvline(len(kept.columns) + 0.5, color=GREY, linestyle="--", linewidth=0.8)
    axes.set(xscale="log", xlabel="Rank", ylabel="Score")
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.legend()


def concordance(figure: Figure, cohort: CohortSummary, methods: Sequence[dict[str, Any]]) -> None:
    """C by marginal method, with a line for each procedure; published values are hollow."""
    cells = {cell.method: cell for cell in cohort.cells if cell.metric == "honest_C"}
    cells |= {cell.method: cell for cell in cohort.cells if cell.metric == "C"}
    ticks: dict[str, str] = {}
    for each in sorted(methods, key=lambda each: each["sufficient"] is not None):
        ticks.setdefault(each["method"] or each["key"], each["label"] or each["key"])
    axes = figure.subplots()
    for stage, (label, colour, style) in _STAGES.items():
        members = [each for each in methods if each["sufficient"] == stage]
        places = [list(ticks).index(each["method"] or each["key"]) for each in members]
        found = [cells[each["key"]] for each in members]
        if members:
            ours = np.array([cell.value for cell in found], dtype=float)
            axes.plot(places, ours, style, color=colour, label=label, markersize=4, linewidth=1)
            printed = [float(cell.published or "nan") for cell in found]
            axes.plot(places, printed, style[0], color=colour, mfc="none", markersize=8, mew=0.6)
    axes.set_xticks(range(len(ticks)), list(ticks.values()))
    axes.set_ylabel("Uno's C")
    figure.legend(loc="outside lower center", ncols=3)


def protocols(figure: Figure, cohort: CohortSummary, labels: Mapping[str, str]) -> None:
    """Each method's C under each protocol, beside that of random features."""
    names = dict(labels) | {RANDOM: "Random"}
    axes = figure.subplots()
    for metric, (label, colour, marker) in _PROTOCOLS.items():
        cells = [c for c in cohort.cells if c.metric == metric and c.method in names and c.value]
        if cells:
            places = [list(names).index(cell.method) for cell in cells]
            errors = [(cell.se or 0) * (metric == "splits_C") for cell in cells]
            values = [cell.value or 0 for cell in cells]
            axes.errorbar(places, values, errors, fmt=marker, color=colour, label=label, ms=4, lw=1)
    axes.axhline(0.5, color=GREY, linewidth=0.6, linestyle="--")
    axes.set_xticks(range(len(names)), list(names.values()), rotation=90 * (len(names) > 10))
    axes.set(ylabel="Uno's C", xlim=(-0.7, len(names) - 0.3))
    figure.legend(loc="outside lower center", ncols=3)


def survival(figure: Figure, cohort: CohortSummary, labels: Mapping[str, str]) -> None:
    """Kaplan-Meier curves of the test patients' risk groups, under the honest protocol."""
    from lifelines import KaplanMeierFitter

    assert cohort.result is not None
    time, event = np.array(cohort.result.test_time), np.array(cohort.result.test_event)
    if not (across := min(len(labels), 3)):
        return
    panels = figure.subplots(math.ceil(len(labels) / across), across, sharey=True, squeeze=False)
    for unused in panels.flat[len(labels) :]:
        unused.remove()
    for axes, (key, label) in zip(panels.flat, labels.items(), strict=False):
        fit = cohort.result.predictions["honest"][key]
        high = np.array(fit.high_risk, dtype=bool)
        for name, group, colour, line in (("Low", ~high, BLUE, "-"), ("High", high, ORANGE, "--")):
            if group.any():
                curve = KaplanMeierFitter(label=f"{name} risk ({group.sum()})")
                curve.fit(time[group], event[group]).plot_survival_function(
                    ax=axes, color=colour, linestyle=line, linewidth=1, ci_alpha=0.12
                )
        test = "" if fit.logrank_p is None else f", log-rank p = {fit.logrank_p:.2g}"
        axes.set(title=f"{label}{test}", xlabel="", ylim=(0, 1.02))
    figure.supxlabel("Time", fontsize=8)
    figure.supylabel("Share surviving", fontsize=8)
