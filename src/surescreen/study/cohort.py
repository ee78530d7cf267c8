"""Screen a real cohort's training patients, and predict the survival of its test patients."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from surescreen.arrays import Flags, Ints
from surescreen.files.writing import csv_text
from surescreen.kernels.moments import standardise
from surescreen.prediction.concordance import NoComparablePairs, Pairs
from surescreen.prediction.refit import RIDGE, RefitFailed, logrank_p, refit_cox
from surescreen.screening.cutoffs import default_size
from surescreen.screening.result import ScreenResult
from surescreen.study.attempts import attempt
from surescreen.study.config import Cohort
from surescreen.study.results import PERTURBATIONS, CohortResult, Kept, Prediction
from surescreen.study.screeners import screen_all
from surescreen.study.simulate import generator
from surescreen.study.sources import Patients, load_patients
from surescreen.study.versions import versions

PROFILE_POINTS = 100


class Split:
    """One division of a cohort. Number 0 is the main split, and the others are drawn."""

    def __init__(self, patients: Patients, cohort: Cohort, seed: int, number: int) -> None:
        self._patients, self._cohort, self._identity = patients, cohort, (seed, "split", number)
        self.test: Flags = np.zeros(len(patients.time), dtype=bool)
        if number == 0 and patients.test is not None:
            self.test = patients.test
        elif cohort.is_split:
            share = cohort.test_share if patients.test is None else patients.test.mean()
            order = generator(*self._identity).permutation(len(self.test))
            self.test[order[: max(round(share * len(order)), 1)]] = True
        self.train = ~self.test

    def screen(self, methods: Mapping[str, Any]) -> dict[str, ScreenResult]:
        """Standardise and screen the training patients alone."""
        data, n = self._patients, self.train.sum()
        z = standardise(np.ascontiguousarray(data.X[self.train].T)).T * np.sqrt(1 - 1 / max(n, 1))
        seed = int(generator(*self._identity, "method").integers(2**63))
        outcome = data.time[self.train], data.event[self.train]
        return screen_all(methods, z, *outcome, "survival", self._cohort.size, seed)

    def random_features(self, draw: int) -> Ints:
        p = len(self._patients.features)
        size = min(self._cohort.size or default_size(int(self.train.sum())), p)
        return generator(*self._identity, "random", draw).choice(p, size, replace=False)

    def predict(self, columns: Ints, in_sample: bool, in_full: bool = False) -> Prediction:
        """Fit to the training patients, or `in_sample` to the test patients, and judge on those.

        The risk groups are cut at the mean risk of the patients that were fitted.
        """
        data, cohort = self._patients, self._cohort
        X, fitted = data.X[:, columns], self.test if in_sample else self.train
        time, event = data.time[self.test], data.event[self.test]
        names = [data.features[column] for column in columns]
        ridge = 0.0 if in_sample else RIDGE if cohort.ridge is None else cohort.ridge
        try:
            pairs = Pairs(time, event, cohort.tau, "simultaneous" if in_sample else "event-first")
            outcome = data.time[fitted], data.event[fitted]
            model = refit_cox(X[fitted], *outcome, names, ridge, influence=in_sample and in_full)
        except (NoComparablePairs, RefitFailed) as reason:
            return Prediction(undefined=str(reason))
        risk = model.risk(X[self.test])
        if not in_full:
            return Prediction(concordance=pairs.estimate(risk))

        def refit(masses: np.ndarray) -> np.ndarray:
            moved = model.coefficients + (masses - 1) @ model.influence
            return np.einsum("mk,nk->mn", moved, X[self.test])

        rng = generator(*self._identity, "perturbations")
        return Prediction(
            concordance=pairs.estimate(risk),
            se=pairs.standard_error(risk, PERTURBATIONS, rng, refit if in_sample else None),
            logrank_p=logrank_p(time, event, risk > 0),
            high_risk=[] if in_sample else (risk > 0).tolist(),
            dropped=model.dropped,
        )


def analyse_main_split(
    inputs: list[Path], outputs: list[Path], cohort: dict[str, Any], methods: Any, seed: int
) -> None:
    """Workflow job: write the result of the main split, and every feature's ranks."""
    config = Cohort.model_validate(cohort)
    data = load_patients(config)
    split = Split(data, config, seed, 0)
    results, errors = attempt(split.screen, methods)
    if not results:
        raise ValueError(f"no method can screen this cohort: {next(iter(errors.values()))}")
    ranks = np.unique(np.geomspace(1, len(data.features), PROFILE_POINTS).round().astype(int))
    summary = CohortResult(
        patients=len(data.time),
        events=int(data.event.sum()),
        features=len(data.features),
        left_out=data.left_out,
        errors=errors,
        test_time=data.time[split.test].tolist(),
        test_event=data.event[split.test].tolist(),
        kept={
            label: Kept(
                columns=(result.selected + 1).tolist(),
                names=[data.features[column] for column in result.selected],
                scores=np.nan_to_num(result.scores[result.selected]).tolist(),
                profile={k: np.nan_to_num(result.scores[result.ranking[k - 1]]) for k in ranks},
            )
            for label, result in results.items()
        },
        predictions={
            protocol: {
                label: split.predict(result.selected, protocol == "in_sample", in_full=True)
                for label, result in results.items()
            }
            for protocol in _protocols(config)
        },
        versions=versions("lifelines", *["SurvSet"] * bool(config.survset)),
    )
    summary.write(outputs[0])
    _write_rankings(results, data.features, outputs[1])


def analyse_splits(
    inputs: list[Path],
    outputs: list[Path],
    cohort: dict[str, Any],
    methods: Any,
    seed: int,
    first: int,
    last: int,
) -> None:
    """Workflow job: write [protocol, method, C or null] for splits `first` to `last`.

    The method null stands for random features, which each split also tries on the main split.
    """
    config = Cohort.model_validate(cohort)
    data = load_patients(config)
    main = Split(data, config, seed, 0)
    rows: list[tuple[str, str | None, float | None]] = []
    for number in range(first, last + 1):
        split = Split(data, config, seed, number)
        results, errors = attempt(split.screen, methods)
        kept: dict[str | None, Ints] = {label: each.selected for label, each in results.items()}
        for label, columns in (kept | {None: split.random_features(0)}).items():
            rows.append(("splits", label, split.predict(columns, False).concordance))
        rows += [("splits", label, None) for label in errors]
        for protocol in _protocols(config):
            prediction = main.predict(main.random_features(number), protocol == "in_sample")
            rows.append((protocol, None, prediction.concordance))
    outputs[0].write_text(json.dumps(rows), encoding="utf-8")


def _protocols(cohort: Cohort) -> list[str]:
    return ["in_sample"] * cohort.in_sample + ["honest"] if cohort.is_split else []


def _write_rankings(results: Mapping[str, ScreenResult], features: list[str], path: Path) -> None:
    """One row per feature, with its rank by each method."""
    ranks = {label: (np.argsort(result.ranking) + 1).tolist() for label, result in results.items()}
    names = "feature name" if "feature" in ranks else "feature"
    path.write_text(csv_text({names: features} | ranks), encoding="utf-8", newline="")
