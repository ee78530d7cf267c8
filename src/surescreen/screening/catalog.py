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
    outcomes: tuple[Kind, ...]
    summary: str
    citation: str
    weighted: bool = False
    """Whether it weights samples by the inverse probability of censoring."""
    joint: str | None = None
    """A function that takes all features and their scores, and chooses a set of them."""
    ours: bool = False
    """Whether it is this package's own, and has no published form."""
    adjusted: str | None = None
    """The function to use with `adjust`; a method without one refuses it."""
    shortcut: str | None = None
    """From an Outcome, makes a faster scorer of raw columns, whose NaN defers to `function`."""


_ZHONG = "Zhong, Zhu, Li and Cui (2016), Statistica Sinica 26, 69-95"
_YANG = (
    "Yang, Yuan and Yin, Sufficient variable screening for ultrahigh-dimensional right censored "
    "data via independence measures (supplement)"
)
_COMPETITOR = f"reconstructed from the comparison in {_YANG}"
_OURS = "surescreen's own method"
_EVERY_KIND: tuple[Kind, ...] = ("continuous", "survival", "classes")

METHODS = {
    "sis": Method(
        "surescreen.screening.linear:sis",
        ("continuous",),
        "Absolute Pearson correlation",
        "Fan and Lv (2008), J. R. Stat. Soc. B 70, 849-911",
        adjusted="surescreen.screening.partial:sis",
        shortcut="surescreen.screening.linear:sis_in_place",
    ),
    "dc-sis": Method(
        "surescreen.screening.distance:dc_sis",
        ("continuous",),
        "Distance correlation",
        "Li, Zhong and Zhu (2012), J. Amer. Statist. Assoc. 107, 1129-1139",
    ),
    "sirs": Method(
        "surescreen.screening.linear:sirs",
        ("continuous",),
        "Mean squared covariance with the indicators of a smaller response",
        "Zhu, Li, Li and Zhu (2011), J. Amer. Statist. Assoc. 106, 1464-1475",
    ),
    "rrcs": Method(
        "surescreen.screening.concordance:rrcs",
        ("continuous",),
        "Absolute Kendall's tau-b",
        "Li, Peng, Zhang and Zhu (2012), Ann. Statist. 40, 1846-1877",
    ),
    "dc-rosis": Method(
        "surescreen.screening.distance:dc_rosis",
        ("continuous",),
        "Distance correlation with the ranks of the response",
        _ZHONG,
    ),
    "dc-2rosis": Method(
        "surescreen.screening.distance:dc_2rosis",
        ("continuous",),
        "Distance correlation between ranks",
        _ZHONG,
    ),
    "cdc": Method(
        "surescreen.screening.distance:cdc",
        ("survival",),
        "Squared distance correlation with the time, weighted for censoring",
        _YANG,
        weighted=True,
    ),
    "qasis": Method(
        "surescreen.screening.quantile:qasis",
        ("survival",),
        "Spread of a cubic median regression of the time, weighted for censoring",
        "He, Wang and Hong (2013), Ann. Statist. 41, 342-369",
        weighted=True,
    ),
    "csir": Method(
        "surescreen.screening.linear:csir",
        ("survival",),
        "SIRS, weighted for censoring",
        "Zhou and Zhu (2017), Statistics and Computing 27, 947-961",
        weighted=True,
    ),
    "rcdcs": Method(
        "surescreen.screening.distance:rcdcs",
        ("survival",),
        "Distance correlation of the ranks with the Kaplan-Meier curve at each time",
        _COMPETITOR,
    ),
    "crsis": Method(
        "surescreen.screening.linear:crsis",
        ("survival",),
        "Squared covariance with the Kaplan-Meier curve at each time",
        _COMPETITOR,
    ),
    "svsir": Method(
        "surescreen.screening.linear:svsir",
        ("survival",),
        "Squared covariance of the ranks with the expected rank of the time",
        _COMPETITOR,
    ),
    "cris": Method(
        "surescreen.screening.concordance:cris",
        ("survival",),
        "Kendall's concordance, weighted for censoring",
        "Song, Lu, Ma and Jeng (2014), Biometrika 101, 799-814",
        weighted=True,
    ),
    "km": Method(
        "surescreen.screening.sliced:km",
        ("survival",),
        "Largest gap between the Kaplan-Meier curves of slices of the feature",
        _COMPETITOR,
    ),
    "ipod": Method(
        "surescreen.screening.sliced:ipod",
        ("survival",),
        "Largest gap between the smoothed distributions of the time in slices of the feature",
        _COMPETITOR,
    ),
    "lq": Method(
        "surescreen.screening.sliced:lq",
        ("survival",),
        "Largest mean gap between the Kaplan-Meier curves of slices of the feature",
        _COMPETITOR,
    ),
    "cox": Method(
        "surescreen.screening.cox:cox",
        ("survival",),
        "Likelihood-ratio statistic of a Cox model, with Efron's ties",
        "Cox (1972), J. R. Stat. Soc. B 34, 187-220",
        adjusted="surescreen.screening.partial:cox",
    ),
    "isis-cox": Method(
        "surescreen.screening.cox:cox",
        ("survival",),
        "Iterated Cox screening and lasso, which weighs features jointly",
        "Fan, Feng and Wu (2010), IMS Collections 6, 70-86",
        joint="surescreen.screening.iterative_cox:isis_cox",
    ),
    "cuts": Method(
        "surescreen.screening.cuts:cuts",
        ("survival",),
        "Correlation of the time's expected rank with the feature's cuts, averaged over all cuts",
        _OURS,
        ours=True,
    ),
    "dc-erank": Method(
        "surescreen.screening.distance:dc_erank",
        ("survival",),
        "Distance correlation of the ranks with the expected rank of the time",
        _OURS,
        ours=True,
    ),
    "mv": Method(
        "surescreen.screening.classes:mv",
        ("classes",),
        "Mean-variance index: how far the distributions within classes are from the pooled one",
        "Cui, Li and Zhong (2015), J. Amer. Statist. Assoc. 110, 630-641",
    ),
    "partial": Method(
        "surescreen.screening.partial:partial",
        _EVERY_KIND,
        "Rank correlation of a trend and a bend with the outcome, given the adjusted covariates",
        _OURS,
        ours=True,
        adjusted="surescreen.screening.partial:partial",
    ),
    "iterative": Method(
        "surescreen.screening.iterative:marginal",
        _EVERY_KIND,
        "Search for a small regression, which also finds features that matter only jointly",
        _OURS,
        joint="surescreen.screening.iterative:choose",
        ours=True,
    ),
}

CENSORING_MODEL = "surescreen.screening.censoring_model:fit_censoring"
SUFFICIENT = {
    "one-stage": "surescreen.screening.sufficient:one_stage",
    "two-stage": "surescreen.screening.sufficient:two_stage",
}

DEFAULTS: dict[Kind, str] = {"continuous": "dc-rosis", "survival": "cuts", "classes": "mv"}
ADJUSTED_DEFAULT = "partial"
