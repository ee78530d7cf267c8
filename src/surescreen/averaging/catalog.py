"""The registry of predictors.

Entries name their functions instead of importing them, so a run loads only the methods that it
uses, and the workflow's cache for one method survives edits to the others.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Predictor:
    """A method: `function` takes a Problem and keyword options, and returns an Estimate."""

    function: str
    summary: str
    citation: str


_LAN = (
    "Lan, Ma, Zhao, Wang and Tsai, Sequential model averaging for high dimensional linear "
    "regression models (supplement)"
)
_COMPETITOR = f"reconstructed from the comparison in {_LAN}"

PREDICTORS: dict[str, Predictor] = {
    "sma": Predictor(
        "surescreen.averaging.sequential:sma",
        "Repeated averaging of one-feature fits to the residual, with extended-BIC weights",
        _LAN,
    ),
    "sis": Predictor(
        "surescreen.averaging.marginal:sis",
        "Least squares on the most correlated features, as many as the extended BIC chooses",
        _COMPETITOR,
    ),
    "fr": Predictor(
        "surescreen.averaging.forward:forward_regression",
        "Forward regression, cut by the extended BIC",
        _COMPETITOR,
    ),
    "mcv": Predictor(
        "surescreen.averaging.delete_one:mcv",
        "Least squares in groups of the most correlated features, weighted by delete-one error",
        _COMPETITOR,
    ),
    "bstg": Predictor(
        "surescreen.averaging.boosting:boosting",
        "Componentwise L2 boosting, cut by the corrected AIC",
        _COMPETITOR,
    ),
    "fb": Predictor(
        "surescreen.averaging.subsets:feasible_bayes",
        "Least squares on random subsets of the features, averaged with extended-BIC weights",
        _LAN,
    ),
    "gibbs": Predictor(
        "surescreen.averaging.gibbs:gibbs",
        "Bayesian average over sparse models, with a ridge term for many small effects",
        "ours, after Zhou, Carbonetto and Stephens (2013), PLoS Genetics 9, e1003264",
    ),
}
