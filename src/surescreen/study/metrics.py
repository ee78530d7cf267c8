"""The criteria in a table: what is measured in a replicate, and how it is summarised."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from surescreen.arrays import Floats

Statistic = Literal["proportion", "median", "rsd"]
Replicates = Mapping[str, Floats]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Metric:
    """`measure` gives a value per replicate of one method; `statistic` summarises them."""

    measure: Callable[[Replicates], np.ndarray]
    statistic: Statistic
    heading: tuple[str, str]
    decimals: int
    family: str
    meaning: str
    logarithmic: bool = False


def _model_size(replicates: Replicates) -> Floats:
    return np.max([values for name, values in replicates.items() if name.startswith("rank_")], 0)


def _rank(replicates: Replicates, column: str) -> Floats:
    return replicates[f"rank_{column}" if f"rank_{column}" in replicates else f"watched_{column}"]


_FIXED = {
    "S_median": Metric(
        _model_size,
        "median",
        ("S", "median"),
        1,
        "Median of S",
        "S is the smallest number of top-ranked features that holds every active one.",
        logarithmic=True,
    ),
    "S_rsd": Metric(
        _model_size,
        "rsd",
        ("S", "(RSD)"),
        1,
        "Robust SD of S",
        "RSD is the interquartile range of S divided by 1.34.",
        logarithmic=True,
    ),
    "Pa": Metric(
        lambda replicates: 1.0 * (_model_size(replicates) <= replicates["size"]),
        "proportion",
        ("Pa", "all"),
        3,
        "Share selected",
        "Pa is the share of replicates that keep every active feature.",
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


def screening_metrics(active: list[int], watched: list[int]) -> list[str]:
    """All the metrics that exist for a screening scenario with these columns."""
    return ["S_median", "S_rsd", *(f"Ps{column}" for column in active), "Pa", *(f"Ps{k}" for k in watched if k not in active)]
