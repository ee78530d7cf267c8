"""A method together with its options."""

from dataclasses import dataclass, replace
from typing import Self

from surescreen.arrays import listing
from surescreen.outcomes import Kind
from surescreen.screening.catalog import DEFAULTS, METHODS


@dataclass(frozen=True)
class Procedure:
    """One way to screen, for `screen_many`. The fields are the arguments of `screen`."""

    method: str = "auto"
    published: bool = False

    def resolve(self, outcome: Kind) -> Self:
        """Name the method behind "auto", and refuse what cannot be done for this outcome."""
        name = str(self.method).lower()
        name = DEFAULTS[outcome] if name == "auto" else name
        suitable = [other for other, method in METHODS.items() if method.outcome == outcome]
        if name not in suitable:
            fault = f"is not for {outcome} outcomes" if name in METHODS else "is unknown"
            hint = " (survival methods need event=)" if name in METHODS else ""
            raise ValueError(
                f"method {self.method!r} {fault}; choose from {listing(suitable, len(suitable))}"
                + (hint if outcome == "continuous" else "")
            )
        return replace(self, method=name)

    def functions(self) -> list[str]:
        """List the functions that this resolved procedure loads by name."""
        return [METHODS[self.method].function]
