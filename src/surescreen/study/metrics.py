"""The criteria in a table: what is measured in a replicate, and how it is summarised."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from surescreen.arrays import Floats

Statistic = Literal["proportion", "percent", "mean", "sd", "median", "rsd"]
Replicates = Mapping[str, Floats]

# With more active features than this, a table gets a column for each only if it asks.
MAX_LISTED = 12
# What decides which method is best
PRIMARY = {"screening": "Pa", "prediction": "AOR"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Metric:
    """`measure` gives a value per replicate of one method; `statistic` summarises them.

    A replicate for which the metric does not exist gives NaN.
    """

    measure: Callable[[Replicates], np.ndarray]
    statistic: Statistic
    heading: tuple[str, ...]
    decimals: int
    family: str
    meaning: str
    logarithmic: bool = False


def _ranks(replicates: Replicates) -> Floats:
    return np.array([values for name, values in replicates.items() if name.startswith("rank_")])


def _rank(replicates: Replicates, column: str) -> Floats:
    return replicates[f"rank_{column}" if f"rank_{column}" in replicates else f"watched_{column}"]


def _lead(replicates: Replicates) -> Floats:
    return replicates.get("reference_r2", np.nan) - replicates["r2"]


_FIXED = {
    "S_median": Metric(
        lambda replicates: _ranks(replicates).max(axis=0),
        "median",
        ("S", "median"),
        1,
        "Median of S",
        "S is the smallest number of top-ranked features that holds every active one.",
        logarithmic=True,
    ),
    "S_rsd": Metric(
        lambda replicates: _ranks(replicates).max(axis=0),
        "rsd",
        ("S", "(RSD)"),
        1,
        "Robust SD of S",
        "RSD is the interquartile range of S divided by 1.34.",
        logarithmic=True,
    ),
    "Pa": Metric(
        lambda replicates: 1.0 * (_ranks(replicates).max(axis=0) <= replicates["size"]),
        "proportion",
        ("Pa", "all"),
        3,
        "Share selected",
        "Pa is the share of replicates that keep every active feature.",
    ),
    "recall": Metric(
        lambda replicates: (_ranks(replicates) <= replicates["size"]).mean(axis=0),
        "mean",
        ("Recall", "mean"),
        3,
        "Share selected",
        "Recall is the share of the active features that are kept.",
    ),
    "AOR": Metric(
        lambda replicates: replicates["r2"],
        "mean",
        ("AOR (%)",),
        2,
        "AOR (%)",
        "AOR is the mean of R² on new samples.",
    ),
    "SD": Metric(
        lambda replicates: replicates["r2"],
        "sd",
        ("SD (%)",),
        2,
        "SD (%)",
        "SD is the standard deviation of that R².",
    ),
    "WP": Metric(
        lambda replicates: 100 * np.heaviside(_lead(replicates), 0),
        "percent",
        ("WP (%)",),
        1,
        "WP (%)",
        "WP is the share of replicates in which {reference} has the higher R².",
    ),
    "spread": Metric(
        lambda replicates: _lead(replicates) / np.sqrt(2),
        "sd",
        ("Spread (%)",),
        2,
        "Spread (%)",
        "Spread is the standard deviation of the difference in R² from {reference}, over √2.",
    ),
    "steps": Metric(
        lambda replicates: replicates.get("steps", np.nan * replicates["r2"]),
        "mean",
        ("Steps",),
        1,
        "Steps",
        "Steps is the mean number of steps applied.",
    ),
}


def metric(name: str) -> Metric:
    """Look a metric up by the name that tables use."""
    if match := re.fullmatch(r"Ps([1-9]\d*)", name):
        column = match[1]
        return Metric(
            lambda replicates: 1.0 * (_rank(replicates, column) <= replicates["size"]),
            "proportion",
            ("Ps", f"X{column.translate(_SUBSCRIPTS)}"),
            3,
            "Share selected",
            "Ps is the share of replicates that keep that feature.",
        )
    if name not in _FIXED:
        raise ValueError(f"unknown metric {name!r}; choose from Ps<column>, {', '.join(_FIXED)}")
    return _FIXED[name]


def screening_metrics(active: list[int], watched: list[int]) -> tuple[list[str], list[str]]:
    """The metrics of a screening scenario: those that tables show by default, and the others."""
    each, decoys = ([f"Ps{k}" for k in columns] for columns in (active, watched))
    shown, others = (each, ["recall"]) if len(each) <= MAX_LISTED else (["recall"], each)
    return list(dict.fromkeys(["S_median", "S_rsd", *shown, "Pa", *decoys])), others


def prediction_metrics(has_reference: bool) -> tuple[list[str], list[str]]:
    """The same for a prediction scenario."""
    return ["AOR", "SD", *["WP"] * has_reference], ["steps", *["spread"] * has_reference]
