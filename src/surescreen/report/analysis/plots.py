"""The report's figures."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from surescreen.arrays import Flags, Floats, Ints
from surescreen.censoring.kaplan_meier import kaplan_meier
from surescreen.report.analysis.charts import Axis, Chart, linear_axis, rank_axis
from surescreen.report.analysis.wording import label
from surescreen.screening.result import ScreenResult

SMALL = 232, 176
_CURVE_POINTS = 400
_TREND_BINS = 6
MOST_CLASSES = 8


def scores_chart(result: ScreenResult) -> Chart:
    """Draw the scores by rank, beside those that a permuted outcome gives."""
    joint = result.marginal_scores is not None
    scores = result.scores if result.marginal_scores is None else result.marginal_scores
    order = np.argsort(-scores, kind="stable") if joint else result.ranking
    p, null = len(scores), result.null_scores
    shown = np.unique(np.geomspace(1, p, _CURVE_POINTS).round().astype(int)) - 1
    span = [scores.min(), scores.max(), *([] if null is None else null[shown])]
    title = "Score on its own" if joint else "Score"
    chart = Chart(760, 300, rank_axis("Rank", p), linear_axis(title, span, 5))
    if null is not None:
        chart.line(np.log10(shown + 1), null[shown], "chance")
    kept = places_of(result.selected, order)
    if len(kept) and kept[-1] == len(kept) - 1:
        chart.line([np.log10(len(kept) + 0.5)] * 2, [chart.y.low, chart.y.high], "cut")
    for places, style in ((np.setdiff1d(shown, kept), "rest"), (kept, "kept")):
        chart.dots(np.log10(places + 1), scores[order[places]], style)
    return chart


def places_of(chosen: Ints, order: Ints) -> Ints:
    """Return where the `chosen` positions stand in `order`, from the first."""
    is_chosen = np.zeros(len(order), dtype=bool)
    is_chosen[chosen] = True
    return np.flatnonzero(is_chosen[order])


def scatter_chart(x: Floats, y: Floats, x_title: str, y_title: str) -> Chart:
    """Draw the response against a feature, with its median in slices of the feature."""
    chart = Chart(*SMALL, linear_axis(x_title, x), linear_axis(y_title, y))
    chart.dots(x, y, "observed")
    slices = _slices(x, min(_TREND_BINS, len(x) // 8))
    if len(groups := [slices == k for k in np.unique(slices)]) > 1:
        across, down = ([np.median(each[group]) for group in groups] for each in (x, y))
        chart.line(across, down, "trend")
    return chart


def survival_chart(x: Floats, time: Floats, event: Flags, time_title: str) -> Chart:
    """Draw a Kaplan-Meier curve for each third of a varying feature; ties stay together."""
    start = min(0.0, time.min())
    shares = Axis("Event-free", -0.03, 1.03, {0: "0", 0.5: "0.5", 1: "1"})
    chart = Chart(*SMALL, linear_axis(time_title, [start, time.max()], margin=0.01), shares)
    order = np.lexsort((~event, time))
    time, event, slices = time[order], event[order], _slices(x[order], 3)
    found = np.unique(slices)
    styles = ["low", "high"] if len(found) == 2 else ["low", "middle", "high"]
    for k, style in zip(found, styles, strict=True):
        times = time[slices == k]
        curve = kaplan_meier(times[np.newaxis], event[slices == k][np.newaxis]).at[0]
        chart.steps(np.append(start, times), np.append(1.0, curve), style)
    return chart


def classes_chart(x: Floats, y: Any, classes: tuple[Any, ...], y_title: str) -> Chart:
    """Draw a feature's values in each class, with a bar at the median."""
    classes = classes[:MOST_CLASSES]
    room = 28 // len(classes)
    ticks = {float(k): shorten(label(each), room) for k, each in enumerate(classes)}
    chart = Chart(*SMALL, Axis(y_title, -0.6, len(classes) - 0.4, ticks), linear_axis("Value", x))
    for k, each in enumerate(classes):
        if len(values := x[y == each]):
            # Multiples of the golden ratio spread the points evenly, with no random numbers.
            spread = (np.arange(len(values)) * 0.618034 + 0.5) % 1 - 0.5
            chart.dots(k + 0.55 * spread, values, "observed")
            chart.line([k - 0.38, k + 0.38], [np.median(values)] * 2, "trend")
    return chart


@dataclass(frozen=True)
class Correlations:
    """Spearman correlations, in an order that puts similar features side by side."""

    names: list[str]
    values: list[list[float]]


def correlations(values: Floats, names: list[str]) -> Correlations:
    """Correlate some features over the samples that have both."""
    matrix = pd.DataFrame(values).corr(method="spearman").fillna(0).to_numpy()
    likeness = np.abs(matrix)
    clusters = [[k] for k in range(len(names))]
    # Average linkage on so few features is quicker than importing scipy.cluster.
    while len(clusters) > 1:
        members = np.array([np.isin(range(len(names)), each) / len(each) for each in clusters])
        between = np.triu(members @ likeness @ members.T + 1, 1)
        first, second = np.unravel_index(between.argmax(), between.shape)
        clusters[first] += clusters.pop(second)
    order = clusters[0]
    return Correlations([names[k] for k in order], matrix[np.ix_(order, order)].tolist())


def shorten(text: str, most: int) -> str:
    """Cut a label to the room that a figure has for it."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _slices(x: Floats, count: int) -> Any:
    ordered = np.sort(x)
    middle = (ordered.searchsorted(x, "left") + ordered.searchsorted(x, "right")) / 2
    return (middle / len(x) * max(count, 1)).astype(int)
