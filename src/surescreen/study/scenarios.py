"""Expand a study's grids into scenarios, and check that each can be run."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError

from surescreen.arrays import listing
from surescreen.outcomes import Kind
from surescreen.study.calibration import active_columns, check_formulas
from surescreen.study.config import Basis, Cohort, Group, Study
from surescreen.study.design import Design, Task, merge_designs
from surescreen.study.methods import Resolved, resolve
from surescreen.study.metrics import prediction_metrics, screening_metrics

MAX_SCENARIOS = 5000
# The keys of a design that a grid can set itself; its other numbers are parameters
GRID_KEYS = ("n", "p", "r2", "size", "test_size")


@dataclass(frozen=True)
class Scenario:
    """One design with the methods to run on it. Its name, with the seed, fixes its data."""

    name: str
    levels: dict[str, str]
    design: Design
    methods: dict[str, Resolved]
    metrics: list[str]
    """Those that a table shows by default."""
    other_metrics: list[str]
    replicates: dict[str | int, int]
    """The counts for "few" and "paper"."""
    more_replicates: dict[str, int]
    published_censoring: str
    basis: Basis | None


class ConfigError(ValueError):
    """A mistake in a configuration, with the key at fault."""


@contextmanager
def at_key(key: str) -> Iterator[None]:
    """Put `key` in front of the message of any ValueError."""
    try:
        yield
    except ValidationError as error:
        faults = (
            ".".join([key, *map(str, fault["loc"])]).strip(".")
            + ": "
            + ("unknown key" if fault["type"] == "extra_forbidden" else fault["msg"])
            for fault in error.errors()
        )
        raise ConfigError("\n".join(faults).replace("Value error, ", "")) from None
    except ValueError as error:
        raise ConfigError(f"{key}: {error}") from None


def natural(text: str) -> list[Any]:
    """A sort key that puts "2" before "10". Merged configurations do not keep their key order."""
    parts = re.split(r"(\d+(?:\.\d+)?)", text)
    return [float(part) if position % 2 else part for position, part in enumerate(parts)]


def expand(study: Study) -> list[Scenario]:
    """List the study's scenarios: groups by name, and within a group in the grid's order."""
    with at_key("reference"):
        choose_methods(study, [study.reference] if study.reference else [])
    scenarios = []
    for name in sorted(study.scenarios, key=natural):
        if group := study.scenarios[name]:
            with at_key(f"scenarios.{name}"):
                combinations = _combinations(study, name, group)
            with at_key("only"):
                wanted = [levels for levels in combinations if matches(study, levels, study.only)]
            scenarios += [_scenario(study, group, levels) for levels in wanted]
    return scenarios


def cohorts_of(study: Study) -> dict[str, Cohort]:
    """The study's cohorts, in the order of their tables."""
    cohorts = {} if study.only else {name: c for name, c in study.cohorts.items() if c}
    order = {name: natural(c.genes.table if c.genes else name) for name, c in cohorts.items()}
    return {name: cohorts[name] for name in sorted(cohorts, key=order.__getitem__)}


def choose_methods(study: Study, labels: Sequence[str] | None) -> list[str]:
    """Check a list of the study's methods; None stands for all of them."""
    if labels is None:
        return sorted(study.methods, key=natural)
    if unknown := [label for label in labels if label not in study.methods]:
        raise ValueError(f"{listing(unknown)} is not among the study's methods")
    return list(dict.fromkeys(labels))


def resolve_methods(
    study: Study, labels: Sequence[str] | None, task: Task, outcome: Kind
) -> dict[str, Resolved]:
    """Check that the methods suit the task and the outcome."""
    methods = {}
    for label in choose_methods(study, labels):
        with at_key(f"methods.{label}"):
            methods[label] = resolve(study.methods[label], task, outcome)
    return methods


def level_names(study: Study, factor: str, given: Sequence[str]) -> list[str]:
    """Check the levels of a factor, and spell numbers in one way."""
    if factor == "group":
        known: Mapping[str, Any] = study.scenarios
    elif factor in study.factors:
        known = study.factors[factor]
    else:
        try:
            return list(dict.fromkeys(f"{float(number):.15g}" for number in given))
        except ValueError:
            raise ValueError(
                f"{factor!r} is not among the study's factors, so it needs numbers, "
                f"not {listing(given)}"
            ) from None
    if unknown := [level for level in given if level not in known]:
        raise ValueError(f"{factor} has no level {listing(unknown)}; it has {listing(known, 20)}")
    return list(dict.fromkeys(given))


def require_factors(study: Study, where: Mapping[str, Sequence[str]]) -> None:
    """Refuse a name that is in no grid, unless a group that had it may have been removed."""
    known = {"group"}.union(*(group.grid for group in study.scenarios.values() if group))
    if all(study.scenarios.values()) and (unknown := where.keys() - known):
        raise ValueError(f"where: {listing(sorted(unknown))} is in no grid")
    for factor, levels in where.items():
        level_names(study, factor, levels)


def matches(study: Study, levels: Mapping[str, str], where: Mapping[str, Sequence[str]]) -> bool:
    """Tell whether a scenario has one of the wanted levels of every factor named."""
    return all(
        levels.get(factor) in level_names(study, factor, wanted) for factor, wanted in where.items()
    )


def _combinations(study: Study, name: str, group: Group) -> list[dict[str, str]]:
    if reserved := group.grid.keys() & {"group", "method", "metric", "table"}:
        raise ValueError(f"a factor cannot be called {listing(reserved)}")
    if unknown := {factor for entry in group.exclude for factor in entry} - group.grid.keys():
        raise ValueError(f"exclude names {listing(sorted(unknown))}, which is not in the grid")
    choose_methods(study, [*(group.methods or ()), *group.more_replicates])
    factors = sorted(group.grid)
    grid = itertools.product(*(level_names(study, f, group.grid[f]) for f in factors))
    named = [study.factors[f][x] for f in factors if f in study.factors for x in group.grid[f]]
    parts = [p.model_dump(include=set(Design.model_fields)) for p in (study.design, group, *named)]
    if unused := group.grid.keys() - {*GRID_KEYS, *study.factors, *_words(parts)}:
        raise ValueError(f"grid: no formula uses {listing(sorted(unused))}, so it changes nothing")
    combinations = [
        {"group": name, **dict(zip(factors, levels, strict=True))}
        for levels in itertools.islice(grid, MAX_SCENARIOS + 1)
    ]
    if len(combinations) > MAX_SCENARIOS:
        raise ValueError(f"the grid has more than {MAX_SCENARIOS} combinations")
    return [
        levels
        for levels in combinations
        if not any(matches(study, levels, entry) for entry in group.exclude)
    ]


def _words(value: Any) -> set[str]:
    """The names in all the text among nested values."""
    if isinstance(value, dict | list):
        return set().union(*map(_words, value.values() if isinstance(value, dict) else value))
    return set(re.findall(r"\w+", value)) if isinstance(value, str) else set()


def _scenario(study: Study, group: Group, levels: dict[str, str]) -> Scenario:
    factors = {factor: level for factor, level in levels.items() if factor != "group"}
    name = " ".join([levels["group"], *(f"{factor}={level}" for factor, level in factors.items())])
    named = [study.factors[f][level] for f, level in factors.items() if f in study.factors]
    numbers = {f: float(level) for f, level in factors.items() if f not in study.factors}
    with at_key(f"scenarios.{name}"):
        sizes = {key: numbers.pop(key) for key in GRID_KEYS if key in numbers}
        from_grid = Design.model_validate(sizes | {"parameters": numbers})
        design = merge_designs([study.design, group, *named, from_grid])
        check_formulas(design)
        if not (active := active_columns(design)):
            raise ValueError("the response depends on no covariate, so there is nothing to find")
    methods = resolve_methods(study, group.methods, design.task, design.outcome)
    for label in methods:
        if max(study.methods[label].censoring_covariates or [0]) > design.p:
            raise ValueError(f"methods.{label}.censoring_covariates: p is only {design.p}")
    metrics = screening_metrics(active, design.watch)
    if design.task == "prediction":
        metrics = prediction_metrics(study.reference in methods)
    marks = [mark for mark in (group.basis, *(level.basis for level in named)) if mark]
    return Scenario(
        name,
        levels,
        design,
        methods,
        *metrics,
        {"few": group.few_replicates, "paper": group.replicates},
        {label: count for label, count in group.more_replicates.items() if label in methods},
        next(
            (part.published_censoring for part in (*named, group) if part.published_censoring), ""
        ),
        max(marks, key=get_args(Basis).index, default=None),  # as weak as its weakest part
    )
