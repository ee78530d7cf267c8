"""The registry of screening methods.

Entries name their functions instead of importing them, so a run loads only the methods that it
uses, and the workflow's cache for one method survives edits to the others.
"""

from dataclasses import dataclass

from surescreen.outcomes import Kind


@dataclass(frozen=True)
class Method:
    """A method: `function` takes a Block and a Procedure, and returns a score per feature."""

    function: str
    outcome: Kind
    summary: str
    citation: str


_ZHONG = "Zhong, Zhu, Li and Cui (2016), Statistica Sinica 26, 69-95"

METHODS = {
    "sis": Method(
        "surescreen.screening.linear:sis",
        "continuous",
        "Absolute Pearson correlation",
        "Fan and Lv (2008), J. R. Stat. Soc. B 70, 849-911",
    ),
    "dc-sis": Method(
        "surescreen.screening.distance:dc_sis",
        "continuous",
        "Distance correlation",
        "Li, Zhong and Zhu (2012), J. Amer. Statist. Assoc. 107, 1129-1139",
    ),
    "sirs": Method(
        "surescreen.screening.linear:sirs",
        "continuous",
        "Mean squared covariance with the indicators of a smaller response",
        "Zhu, Li, Li and Zhu (2011), J. Amer. Statist. Assoc. 106, 1464-1475",
    ),
    "rrcs": Method(
        "surescreen.screening.concordance:rrcs",
        "continuous",
        "Absolute Kendall's tau-b",
        "Li, Peng, Zhang and Zhu (2012), Ann. Statist. 40, 1846-1877",
    ),
    "dc-rosis": Method(
        "surescreen.screening.distance:dc_rosis",
        "continuous",
        "Distance correlation with the ranks of the response",
        _ZHONG,
    ),
    "dc-2rosis": Method(
        "surescreen.screening.distance:dc_2rosis",
        "continuous",
        "Distance correlation between ranks",
        _ZHONG,
    ),
    "rcdcs": Method(
        "surescreen.screening.distance:rcdcs",
        "survival",
        "Distance correlation of the ranks with the Kaplan-Meier curve at each time",
        "As compared in the supplement to Yang, Yuan and Yin",
    ),
}

DEFAULTS: dict[Kind, str] = {"continuous": "dc-rosis", "survival": "rcdcs"}
