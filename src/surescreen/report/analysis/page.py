"""Assemble report.html, one page that needs no other file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from surescreen.arrays import Floats
from surescreen.files.features import columns_of
from surescreen.report.analysis import plots, wording
from surescreen.report.analysis.charts import Chart
from surescreen.report.analysis.phrases import by_reason, count, first_few
from surescreen.report.analysis.wording import Analysis

MOST_ROWS, FEWEST_ROWS, MOST_PLOTS, MOST_CORRELATED = 50, 12, 12, 30
_MOST_NAMES = 200


@dataclass(frozen=True)
class Feature:
    """One row of the table of top features."""

    rank: int
    name: str
    score: float
    kept: bool
    direction: int
    p_value: float | None
    q_value: float | None
    stability: float | None
    note: str


def analysis_page(analysis: Analysis) -> str:
    """Return the report as HTML. All text from the user's files is escaped."""
    result = analysis.result
    # A false discovery rate can keep a feature that ranks below one it does not keep.
    kept = plots.places_of(result.selected, result.ranking)[:MOST_ROWS]
    others = np.setdiff1d(np.arange(min(FEWEST_ROWS, len(result.ranking))), kept)
    places = np.append(kept, others[: max(FEWEST_ROWS - len(kept), 0)])
    top = result.ranking[places]
    features = [_feature(analysis, k + 1, result.ranking[k].item()) for k in places.tolist()]
    values = columns_of(analysis.data.X, top[:MOST_CORRELATED])
    varied = [k for k, x in enumerate(values.T) if len(np.unique(x[~np.isnan(x)])) > 1]
    names = [features[k].name for k in varied]
    paragraph, references = wording.methods_paragraph(analysis)
    template = _environment().get_template("analysis.html.j2")
    return template.render(
        analysis=analysis,
        data=analysis.data,
        result=result,
        record=analysis.record,
        options=analysis.options,
        outcome=wording.outcome_phrase(analysis),
        covariates=analysis.data.adjust is not None and wording.covariates_phrase(analysis),
        prediction=analysis.validation and wording.prediction_phrase(analysis),
        warnings=wording.warnings(analysis),
        chance=wording.expected_by_chance(result),
        directions=_directions(analysis),
        scores=plots.scores_chart(result),
        features=features,
        panels=[(features[k], _panel(analysis, values[:, k])) for k in varied[:MOST_PLOTS]],
        correlations=plots.correlations(values[:, varied], names) if len(varied) > 1 else None,
        dropped_samples=by_reason(analysis.data.dropped_samples),
        dropped_features=by_reason(analysis.data.dropped_features),
        zeros=_noted_zeros(analysis),
        paragraph=paragraph,
        references=references,
        most_classes=plots.MOST_CLASSES,
    )


def _environment() -> Environment:
    packages = ("surescreen.report.analysis", "surescreen.report")
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in packages]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # the page is rendered once, so compiling is what costs
    )
    environment.filters |= {
        "count": "{:,}".format,
        "counted": count,
        "names": lambda names: first_few(names, _MOST_NAMES),
        "file_name": lambda path: Path(path).name,
        "shorten": plots.shorten,
    }
    return environment


def _feature(analysis: Analysis, rank: int, position: int) -> Feature:
    result = analysis.result
    optional = (result.p_values, result.q_values, result.stability)
    p_value, q_value, stability = (None if x is None else float(x[position]) for x in optional)
    return Feature(
        rank,
        str(result.features[position]),
        float(result.scores[position]),
        bool(position in result.selected),
        int(result.direction[position]),
        p_value,
        q_value,
        stability,
        result.notes.get(position, ""),
    )


def _panel(analysis: Analysis, x: Floats) -> Chart:
    data, title, present = analysis.data, plots.shorten(analysis.outcome_name, 24), ~np.isnan(x)
    x, y = x[present], data.y[present]
    if data.event is not None:
        return plots.survival_chart(x, y, data.event[present], title)
    if analysis.result.classes:
        return plots.classes_chart(x, y, analysis.result.classes, title)
    return plots.scatter_chart(x, y, "Value", title)


def _directions(analysis: Analysis) -> dict[int, str]:
    """Say what larger values of a feature go with, for each sign."""
    if analysis.data.event is not None:
        return {1: "earlier events", -1: "later events"}
    if classes := analysis.result.classes:
        first, second = (
            each if isinstance(each, str) else f"{analysis.outcome_name} = {wording.label(each)}"
            for each in classes[:2]
        )
        return {1: second, -1: first} if len(classes) == 2 else {}
    return {1: f"higher {analysis.outcome_name}", -1: f"lower {analysis.outcome_name}"}


def _noted_zeros(analysis: Analysis) -> dict[str, list[str]]:
    result = analysis.result
    notes = {result.features[k]: note for k, note in result.notes.items() if result.scores[k] == 0}
    return by_reason(notes)
