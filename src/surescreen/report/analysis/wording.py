"""A screen in words, for the report and the terminal."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from surescreen.files.dataset import Dataset
from surescreen.report.analysis.phrases import count
from surescreen.screening.catalog import METHODS
from surescreen.screening.cutoffs import default_size
from surescreen.screening.result import ScreenResult

_FAN_LV = METHODS["sis"].citation
_STOREY = "Storey and Tibshirani (2003), Proc. Natl. Acad. Sci. 100, 9440-9445"
_BENJAMINI = "Benjamini and Hochberg (1995), J. R. Stat. Soc. B 57, 289-300"
_MEINSHAUSEN = "Meinshausen and Bühlmann (2010), J. R. Stat. Soc. B 72, 417-473"
_KAPLAN_MEIER = "Kaplan and Meier (1958), J. Amer. Statist. Assoc. 53, 457-481"
_CENSORING = {
    "km": "the Kaplan-Meier estimator",
    "km-sliced": "Kaplan-Meier estimators within slices of each feature",
    "cox": "a Cox model",
    "beran": "Beran's local Kaplan-Meier estimator",
}
_FEW_EVENTS = 20


@dataclass(frozen=True)
class Analysis:
    """What was read, what was found, and the record of the run as in run.json."""

    data: Dataset
    result: ScreenResult
    record: dict[str, Any]
    validation: Any = None

    @property
    def options(self) -> dict[str, Any]:
        return self.record["options"]

    @property
    def outcome_name(self) -> str:
        return self.options["response"] or self.options["time"]


def label(value: Any) -> str:
    """Write a class label; a numeric one was read as a float."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def outcome_phrase(analysis: Analysis) -> str:
    """Say what the outcome is and how it was read."""
    data, name = analysis.data, analysis.outcome_name
    if data.event is not None:
        events = f"{data.event.sum():,} events and {(~data.event).sum():,} censored"
        return f"{name}, with {events} ({analysis.options['event']}: {data.event_coding})"
    if classes := analysis.result.classes:
        sizes = ", ".join(f"{label(each)} ({np.sum(data.y == each):,})" for each in classes)
        return f"{name}, with the classes {sizes}"
    return f"{name}, numbers from {data.y.min():.4g} to {data.y.max():.4g}"


def covariates_phrase(analysis: Analysis) -> str:
    """List the covariates and how each was read, since a batch number can pass for a quantity."""
    assert analysis.data.adjust is not None
    return ", ".join(
        f"{name} ({f'{column.nunique()} categories' if column.dtype == object else 'numeric'})"
        for name, column in analysis.data.adjust.items()
    )


def prediction_phrase(analysis: Analysis) -> str:
    """Give the cross-validated measure beside what it should be compared with."""
    found = analysis.validation
    if np.isnan(found.estimate):
        return f"{found.measure} is undefined in every fold; use fewer folds"
    error = "" if np.isnan(found.standard_error) else f" ± {found.standard_error:.2f}"
    return (
        f"{found.measure} {found.estimate:.2f}{error} on held-out samples, against "
        f"{found.random_estimate:.2f} for random features and {found.chance:.2g} for guessing"
    )


def cutoff_phrase(analysis: Analysis) -> str:
    """Say how the kept features were cut off from the rest."""
    if (fdr := analysis.options["fdr"]) is not None:
        return f"at a false discovery rate of {100 * fdr:g}%"
    if not (size := analysis.options["size"]):
        return "up to the default of n / ln n"
    return "as --size asked" if size == len(analysis.result.selected) else "all that have a score"


def expected_by_chance(result: ScreenResult) -> int | None:
    """Count the features that reach the lowest kept score when the outcome is permuted."""
    if result.null_scores is None or not len(result.selected):
        return None
    return int(np.sum(result.null_scores >= result.scores[result.selected].min()))


def warnings(analysis: Analysis) -> list[str]:
    """List what a reader should know before trusting the ranking."""
    data, result, found = analysis.data, analysis.result, []
    chance, kept = expected_by_chance(result), len(result.selected)
    if analysis.options["fdr"] is None and chance is not None and 2 * chance > kept:
        found.append(
            f"A permuted outcome gives about {count(chance, 'feature')} as high a score as the "
            f"last of the {kept:,} kept, so much of the list may be noise. --fdr 0.1 keeps only "
            "those that stand out."
        )
    if not kept and analysis.options["fdr"] is not None:
        found.append("No feature stands out from chance at this false discovery rate.")
    elif not kept:
        found.append("No feature could be scored; the notes in ranking.csv say why.")
    if data.event is not None and data.event.sum() < _FEW_EVENTS:
        found.append(f"With only {data.event.sum()} events, the ranking is uncertain.")
    if (dropped := len(data.dropped_samples)) > data.X.shape[0]:
        found.append(f"More samples were dropped ({dropped:,}) than used; check their IDs.")
    return found


def methods_paragraph(analysis: Analysis) -> tuple[str, list[str]]:
    """Describe the analysis as a paper would, with numbered references."""
    data, result, options = analysis.data, analysis.result, analysis.options
    method, (n, p) = METHODS[result.method], data.X.shape
    references: list[str] = []

    def cite(source: str) -> str:
        if source not in references:
            references.append(source)
        return f"[{references.index(source) + 1}]"

    target = {
        "continuous": analysis.outcome_name,
        "classes": f"the {len(result.classes or ())} classes of {analysis.outcome_name}",
        "survival": f"the right-censored time to event ({analysis.outcome_name})",
    }[result.outcome]
    events = f" with {data.event.sum():,} events" if data.event is not None else ""
    screening = cite(_FAN_LV)
    source = "" if method.ours else f" {cite(method.citation)}"
    form = ", in its published form" if options["published"] else ""
    is_name = method.summary.startswith(("SIRS", "Kendall"))
    summary = method.summary if is_name else method.summary[0].lower() + method.summary[1:]
    sentences = [
        f"We screened {count(p, 'feature')} for association with {target} in {n:,} samples{events} "
        f"{screening}, using surescreen {analysis.record['versions']['surescreen']} and the method "
        f"{result.method}{source}{form} ({summary})."
    ]
    if data.adjust is not None:
        sentences.append(f"Scores were adjusted for {covariates_phrase(analysis)}.")
    if method.weighted or (options["sufficient"] and data.event is not None):
        model = f" ({result.censoring})" if result.censoring else ""
        sentences.append(f"Censoring weights came from {_CENSORING[options['censoring']]}{model}.")
    if options["missing"] == "pairwise":
        sentences.append("Each feature was scored on the samples in which it was measured.")
    permutations = f"{count(result.permutations or 0, 'permutation')} of the outcome"
    if result.p_values is not None:
        sentences.append(
            f"P-values came from {permutations}, the same for all features, with the tails of the "
            f"standardised scores pooled over features {cite(_STOREY)}, and were adjusted for the "
            f"false discovery rate {cite(_BENJAMINI)}."
        )
    elif result.permutations:
        sentences.append(f"Scores were compared with those from {permutations}.")
    kept = len(result.selected)
    if options["fdr"] is not None:
        sentences.append(f"We kept {count(kept, 'feature')} {cutoff_phrase(analysis)}.")
    else:
        by_rule = not options["size"] and kept == default_size(n)
        rule = f", by the rule n / ln n {screening}" if by_rule else ""
        sentences.append(f"We kept the {count(kept, 'top-ranked feature')}{rule}.")
    if options["sufficient"]:
        sentences.append(
            f"The last places were filled by the {options['sufficient']} sufficient screening "
            f"procedure {cite(METHODS['cdc'].citation)}."
        )
    if result.stability is not None:
        sentences.append(
            f"Stability is the share of {count(options['stability'], 'random half sample')} in "
            f"which a feature was among the best {kept or default_size(n):,} {cite(_MEINSHAUSEN)}."
        )
    if analysis.validation is not None:
        sentences.append(
            f"Prediction was assessed by {options['cross_validate']}-fold cross-validation, with "
            f"the screening and {analysis.validation.model} fitted anew within each fold."
        )
    if data.event is not None:
        sentences.append(f"Survival curves are Kaplan-Meier estimates {cite(_KAPLAN_MEIER)}.")
    if result.permutations or result.stability is not None or analysis.validation is not None:
        sentences.append(f"The random seed was {options['seed']}.")
    return " ".join(sentences), [each[0].upper() + each[1:] for each in references]
