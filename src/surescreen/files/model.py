"""A fitted linear predictor as versioned JSON, and its use on a new file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import BaseModel, FiniteFloat, ValidationError

from surescreen.arrays import Floats, listing
from surescreen.averaging.result import Fit
from surescreen.files.features import columns_of, names_of, read_features
from surescreen.files.formats import read_table
from surescreen.files.joining import named_samples
from surescreen.files.options import MODEL_FILE, InputError, Reading
from surescreen.files.orientation import orient_by_names
from surescreen.files.table import fold

_BLOCK_VALUES = 4_000_000


class Model(BaseModel):
    """The predictor `intercept + sum(coefficient * feature)`, in the data's own units."""

    format: Literal["surescreen-linear-model"] = "surescreen-linear-model"
    version: Literal[1] = 1
    method: str
    response: str
    intercept: FiniteFloat
    run: dict[str, Any] = {}
    coefficients: dict[str, FiniteFloat]


@dataclass(frozen=True)
class Predictions:
    """A value per sample, and what was dropped or assumed while reading."""

    samples: list[str]
    values: Floats
    dropped_samples: dict[str, str]
    set_aside: dict[str, str]
    notes: list[str]


def model_of(fit: Fit, response: str, run: dict[str, Any]) -> Model:
    """Keep what prediction needs from a fit to a DataFrame: its non-zero coefficients."""
    pairs = zip(fit.features or (), fit.coef.tolist(), strict=True)
    return Model(
        method=fit.method,
        response=response,
        intercept=fit.intercept,
        run=run | {"steps": fit.steps},
        coefficients={name: value for name, value in pairs if value},
    )


def coefficient_table(fit: Fit, X: pd.DataFrame) -> dict[str, list[Any]]:
    """List the features by how far one standard deviation of each moves the prediction."""
    per_sd = fit.coef * X.to_numpy().std(axis=0, ddof=1)
    order = np.argsort(-np.abs(per_sd), kind="stable")
    columns = {
        "feature": X.columns,
        "coefficient": fit.coef,
        "per_sd": per_sd,
        "importance": fit.importances,
    }
    return {name: values[order].tolist() for name, values in columns.items() if values is not None}


def read_model(path: Path) -> Model:
    """Read a model from its file, or from the folder that `surescreen fit` wrote."""
    path = path / MODEL_FILE if path.is_dir() else path
    if not path.is_file():
        raise InputError(f"{path} does not exist; `surescreen fit` writes it")
    try:
        return Model.model_validate_json(path.read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("version",):
            raise InputError(
                f"{path} has format version {first['input']!r}, and this surescreen reads "
                "version 1; upgrade surescreen"
            ) from None
        where = "".join(f"{part}: " for part in first["loc"])
        raise InputError(f"{path} is not a surescreen model ({where}{first['msg']})") from None


def predict_file(model: Model, path: Path, reading: Reading) -> Predictions:
    """Apply a model to a matrix that has its features, by name, in any order or orientation."""
    names = list(model.coefficients)
    joined = named_samples(orient_by_names(read_table(path, reading), names, reading))
    view = joined.view
    values = np.full(len(joined.samples), model.intercept)
    samples = [view.samples[k] for k in joined.samples]
    if names:
        X, unused = read_features(view, joined.samples, _positions(names, view.features, path))
        if unused:
            raise InputError(
                f"{path.name} has no numbers for {listing(view.features[k] for k in unused)}"
            )
        coefficients = np.array(list(model.coefficients.values()))
        step = max(_BLOCK_VALUES // len(samples), 1)
        for start in range(0, len(names), step):
            block = columns_of(X, np.arange(start, min(start + step, len(names))))
            if not np.isfinite(block).all():
                row, column = np.argwhere(~np.isfinite(block))[0]
                raise InputError(
                    f"{path.name}: {names_of(X)[1][start + column]!r} is missing or infinite for "
                    f"sample {samples[row]!r}, and the model needs it"
                )
            values += block @ coefficients[start : start + step]
    return Predictions(samples, values, joined.dropped, view.set_aside, joined.notes)


def _positions(wanted: list[str], names: list[str], path: Path) -> Any:
    position = {name: k for k, name in enumerate(names)}
    if absent := [name for name in wanted if name not in position]:
        # Letter case may differ, as long as no two names then become one.
        spare: dict[str, list[int]] = {}
        for name in position.keys() - set(wanted):
            spare.setdefault(fold(name), []).append(position[name])
        for name in absent:
            if len(found := spare.pop(fold(name), [])) == 1:
                position[name] = found[0]
    if absent := [name for name in wanted if name not in position]:
        raise InputError(
            f"{path.name} lacks {len(absent):,} of the model's {len(wanted):,} features: "
            f"{listing(absent)}"
        )
    return np.array([position[name] for name in wanted])
