"""A method together with its options."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, get_args

from surescreen.arrays import listing, require_choice, require_flag
from surescreen.outcomes import Kind
from surescreen.screening.catalog import (
    ADJUSTED_DEFAULT,
    CENSORING_MODEL,
    DEFAULTS,
    METHODS,
    SUFFICIENT,
)

Sufficient = Literal["one-stage", "two-stage"]
Censoring = Literal["km", "km-sliced", "cox", "beran"]

_HINTS = {
    "continuous": " (survival methods need event=, and those for labels outcome='classes')",
    "classes": " (survival methods need event=, and those for numbers outcome='continuous')",
}


@dataclass(frozen=True)
class Procedure:
    """One way to screen, for `screen_many`. The fields are the arguments of `screen`."""

    method: str = "auto"
    published: bool = False
    sufficient: Sufficient | None = None
    censoring: Censoring = "km"
    censoring_covariates: tuple[Any, ...] | None = None

    @property
    def censoring_model(self) -> tuple[str, tuple[Any, ...] | None]:
        """What decides the estimate of G; procedures that agree in it share the estimate."""
        return self.censoring, self.censoring_covariates

    @property
    def models_censoring(self) -> bool:
        """Whether G comes from a model that is fitted to a few covariates."""
        return self.censoring in ("cox", "beran")

    def resolve(self, outcome: Kind, adjusted: bool = False) -> Self:
        """Name the method behind "auto", and refuse what cannot be done for this outcome."""
        name = str(self.method).lower()
        if name == "auto":
            name = ADJUSTED_DEFAULT if adjusted else DEFAULTS[outcome]
        suitable = [other for other, method in METHODS.items() if outcome in method.outcomes]
        if name not in suitable:
            kind = "class labels" if outcome == "classes" else f"{outcome} outcomes"
            fault = f"is not for {kind}" if name in METHODS else "is unknown"
            hint = _HINTS.get(outcome, "")
            choices = listing(suitable, len(suitable))
            raise ValueError(f"method {self.method!r} {fault}; choose from {choices}{hint}")
        require_flag("published", self.published)
        require_choice("sufficient", self.sufficient, (None, *get_args(Sufficient)))
        require_choice("censoring", self.censoring, get_args(Censoring))
        if self.sufficient and METHODS[name].joint:
            raise ValueError(f"sufficient= extends a marginal method, which {name!r} is not")
        if self.sufficient and outcome == "classes":
            raise ValueError("sufficient= needs an ordered outcome, which class labels are not")
        if adjusted and not METHODS[name].adjusted:
            able = listing(other for other in suitable if METHODS[other].adjusted)
            raise ValueError(f"{name!r} cannot adjust for covariates; with adjust= use {able}")
        if adjusted and (self.sufficient or self.published):
            option = "sufficient=" if self.sufficient else "published=True"
            raise ValueError(f"{option} cannot apply with adjust=")
        if self.published and METHODS[name].ours:
            raise ValueError(f"published=True cannot apply: {name!r} is not from a paper")
        weighted = METHODS[name].weighted or (self.sufficient and outcome == "survival")
        if self.censoring != "km" and not weighted:
            raise ValueError(
                f"censoring={self.censoring!r} cannot apply: {name!r} uses no censoring weights. "
                f"These do: {listing(other for other in METHODS if METHODS[other].weighted)}"
            )
        covariates = self.censoring_covariates
        if covariates is not None:
            if not self.models_censoring:
                raise ValueError("censoring_covariates needs censoring='cox' or 'beran'")
            single = isinstance(covariates, str) or not isinstance(covariates, Collection)
            covariates = (covariates,) if single else tuple(covariates)
        return replace(self, method=name, censoring_covariates=covariates)

    def functions(self) -> list[str]:
        """List the functions that this resolved procedure loads by name."""
        method = METHODS[self.method]
        names = [method.function, method.joint, SUFFICIENT.get(self.sufficient or "")]
        if self.models_censoring:
            names += [CENSORING_MODEL, METHODS["cox"].function]
        return [name for name in names if name]
