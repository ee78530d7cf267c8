"""Feature screening for data with far more features than samples."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from surescreen import datasets
    from surescreen.estimators.regressor import SMARegressor
    from surescreen.estimators.selector import Screener
    from surescreen.prediction.concordance import concordance
    from surescreen.screening.api import screen, screen_many
    from surescreen.screening.procedure import Procedure
    from surescreen.screening.result import ScreenResult

__version__ = "0.1.0"
__all__ = [
    "Procedure",
    "SMARegressor",
    "ScreenResult",
    "Screener",
    "concordance",
    "datasets",
    "screen",
    "screen_many",
]

# Names load on first use, so importing the package costs neither numpy nor numba.
_HOMES = {
    "Procedure": "screening.procedure",
    "SMARegressor": "estimators.regressor",
    "ScreenResult": "screening.result",
    "Screener": "estimators.selector",
    "concordance": "prediction.concordance",
    "screen": "screening.api",
    "screen_many": "screening.api",
}


def __getattr__(name: str) -> Any:
    if name == "datasets":
        return import_module(f"{__name__}.datasets")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
