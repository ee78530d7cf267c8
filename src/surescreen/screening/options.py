"""The options that apply around every method, and which of them go together."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Literal, get_args

from surescreen.arrays import require_choice, require_count, require_memory
from surescreen.outcomes import Outcome
from surescreen.screening.catalog import METHODS
from surescreen.screening.procedure import Procedure
from surescreen.screening.stability import require_halves

Missing = Literal["error", "pairwise"]

MAX_PAIRED_EVENTS = 10_000
MAX_BERAN_SAMPLES = 50_000
MAX_PERMUTATIONS, LEAST_FDR = 1_000_000, 1e-5
# At its peak, a joint method holds about this many arrays of each shape.
COPIES_OF_X = 5
COPIES_OF_PAIRS = 4


@dataclass(frozen=True)
class Options:
    """Arguments of `screen`, checked on creation."""

    size: int | None = None
    fdr: float | None = None
    permutations: int | None = None
    stability: int | None = None
    missing: Missing = "error"
    threads: int | None = None
    seed: int = 0
    progress: Callable[[int, int], None] | None = None

    def __post_init__(self) -> None:
        for name in ("size", "permutations", "stability", "threads"):
            if (count := getattr(self, name)) is not None:
                require_count(name, count)
        require_count("seed", self.seed, 0)
        require_choice("missing", self.missing, get_args(Missing))
        if self.progress is not None and not callable(self.progress):
            raise ValueError(f"progress must be a function of (done, total), not {self.progress!r}")
        if (self.permutations or 0) > MAX_PERMUTATIONS:
            raise ValueError(f"permutations must be at most {MAX_PERMUTATIONS:,}")
        if self.fdr is None:
            return
        if not isinstance(self.fdr, Real) or not 0 < self.fdr < 1:
            raise ValueError(f"fdr must be a number between 0 and 1, not {self.fdr!r}")
        if self.fdr < LEAST_FDR:
            raise ValueError(
                f"fdr={self.fdr} would take too many permutations; the least is {LEAST_FDR}"
            )
        if self.size is not None:
            raise ValueError("size and fdr are two ways to cut the ranking; give only one")
        if self.permutations and self.permutations < (least := math.ceil(1 / self.fdr) - 1):
            raise ValueError(
                f"fdr={self.fdr} needs at least {least} permutations to select anything, "
                f"not {self.permutations}"
            )

    def require_feasible(self, procedure: Procedure, outcome: Outcome, p: int) -> None:
        """Refuse, before any work, what a resolved procedure cannot honour or cannot fit."""
        n, events = len(outcome.event), int(outcome.event.sum())
        permuting = "fdr=" if self.fdr else "permutations=" if self.permutations else None
        if procedure.sufficient and events > MAX_PAIRED_EVENTS:
            raise ValueError(
                f"sufficient= holds matrices of all pairs of events, so it takes at most "
                f"{MAX_PAIRED_EVENTS:,} events (or uncensored samples), not {events:,}"
            )
        if procedure.sufficient or METHODS[procedure.method].joint:
            name = "sufficient=" if procedure.sufficient else repr(procedure.method)
            if self.missing == "pairwise":
                raise ValueError(
                    f"{name} weighs features jointly, so it cannot use missing='pairwise'"
                )
            if permuting:
                raise ValueError(
                    f"{name} weighs features jointly, so it has no score of each for {permuting} "
                    "to test; use size=, with stability= to judge the selection"
                )
            pairs = COPIES_OF_PAIRS * events**2 if procedure.sufficient else 0
            require_memory(8 * (COPIES_OF_X * n * p + pairs), f"{name} holds all features, and")
        if permuting and procedure.models_censoring:
            raise ValueError(
                f"{permuting} cannot apply with censoring={procedure.censoring!r}: permutations "
                "assume that censoring does not depend on the features"
            )
        if procedure.censoring == "beran" and n > MAX_BERAN_SAMPLES:
            raise ValueError(
                f"censoring='beran' estimates a curve for each sample, so it takes at most "
                f"{MAX_BERAN_SAMPLES:,} samples, not {n:,}"
            )
        if self.stability:
            require_halves(outcome)
