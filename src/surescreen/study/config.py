"""A study, and the settings of a run, as written in YAML."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, WithJsonSchema, model_validator

from surescreen.screening.procedure import Censoring, Sufficient
from surescreen.study import formula
from surescreen.study.design import Design
from surescreen.study.model import Model
from surescreen.study.values import Column

Basis = Literal["stated", "cited", "reconstructed", "calibrated", "ours"]
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=60)]
_LEVEL = {"type": ["string", "number"]}
Levels = Annotated[
    list[str],
    Field(min_length=1),
    BeforeValidator(lambda value: value if isinstance(value, list) else [value]),
    WithJsonSchema({"anyOf": [_LEVEL, {"type": "array", "items": _LEVEL}]}),
]
Where = dict[str, Levels]
Replicates = Annotated[int, Field(ge=1, le=100_000)]


class Method(Model):
    """A method under the label that tables use."""

    method: str | None = None
    """Its name in the library, or in the entry point group surescreen.methods."""
    function: Annotated[str, StringConstraints(pattern=r"^.+:\w+$")] | None = None
    """Or your own function, as file.py:name or module:name."""
    options: dict[str, Any] = {}
    """Keyword arguments for a predictor, or for your own function."""
    published: bool = False
    """Use the published form, not the library's invariant default."""
    sufficient: Sufficient | None = None
    censoring: Censoring = "km"
    censoring_covariates: list[Column] | None = None
    """Columns, from 1, for the censoring models cox and beran. By default they are screened for."""
    compare: bool | None = None
    """Report its paired difference from the best other method. By default, for your own."""
    count_apart: bool = False
    """Keep its cells out of the agreement rates by table and by design."""
    set: Name | None = None
    """Methods of one set share their jobs, and so their sorts. By default each is alone."""
    label: str | None = None
    """How reports print it, if not by its key."""
    basis: Basis | None = None
    note: str = ""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.method is None) == (self.function is None):
            raise ValueError("give either method or function")
        return self


class Part(Design):
    """The keys of the design that a level or a group sets."""

    basis: Basis | None = None
    published_censoring: str = ""
    """The censored share that the paper prints, to show beside ours."""


class Level(Part):
    """One level of a factor."""

    label: str | None = None
    note: str = ""


class Group(Part):
    """Scenarios: one for each combination in the grid, or a single one without a grid."""

    grid: Where = {}
    """For each factor its levels; for n, p, r2 or any other name, numbers."""
    exclude: list[Where] = []
    """Combinations to leave out."""
    methods: list[str] | None = None
    """By default all of the study's."""
    replicates: Replicates = 500
    """The count for replicates=paper."""
    more_replicates: dict[str, Replicates] = {}
    """For replicates=paper, higher counts for some methods."""
    few_replicates: Replicates = 20
    """The count for replicates=few."""


class Table(Model):
    """A table. `blocks`, `rows` and `columns` name factors, or method, metric or group."""

    caption: str = ""
    where: Where = {}
    """The scenarios to show, by factor or group. The lists' order is the table's."""
    methods: list[str] | None = None
    metrics: list[str] | None = None
    compare: list[str] | None = None
    """The methods whose paired differences follow the table, if not those that the study has."""
    blocks: list[str] = []
    rows: list[str] = ["method"]
    columns: list[str] = ["metric"]


class Figure(Model):
    """A figure."""

    kind: Literal["agreement", "methods", "steps", "scores", "concordance", "protocols", "survival"]
    """agreement: ours against published. methods: a metric of one table, by method and scenario.
    steps: a predictor's path. The others are about a cohort; see docs/cohorts.md."""
    number: str = ""
    """Its number in the paper."""
    caption: str = ""
    table: str | None = None
    metric: str | None = None
    """For methods, by default Pa or AOR. For steps, AOR or largest_fit."""
    cohort: str | None = None
    methods: list[str] | None = None
    width: Annotated[float, Field(gt=0, le=30)] = 7.0
    """In inches, as is the height."""
    height: Annotated[float, Field(gt=0, le=30)] = 3.0


class CohortTable(Model):
    """A table about a cohort."""

    table: Name
    """Its number."""
    published: str | None = None
    """The CSV file of what the paper prints."""


class Cohort(Model):
    """Real patients: their features are ranked, and those kept predict the survival of others."""

    title: str = ""
    description: str = ""
    survset: str | None = None
    """The name of a data set of the SurvSet package."""
    matrix: str | None = None
    """Or a file of features, in any form that `surescreen screen` reads."""
    outcomes: str | None = None
    """The file of outcomes, if they are not in the matrix."""
    time: str = "time"
    event: str = "event"
    supply: str = ""
    """If there are no data yet, what a user must supply."""
    methods: list[str] | None = None
    size: Annotated[int, Field(ge=1)] | None = None
    test_rows: list[Column] | None = None
    """The test patients of the main split, counted from 1. By default they are drawn."""
    test_column: str | None = None
    """Or a column of the outcomes that is 1 for those patients, and 0 for the others."""
    test_share: Annotated[float, Field(gt=0, lt=1)] = 1 / 3
    """Of a split that is drawn."""
    splits: Annotated[int, Field(ge=0, le=10_000)] = 20
    """Further splits. With 0 and no test patients named, all patients are screened."""
    in_sample: bool = False
    """Also fit on the test patients and score those same patients, to compare with a paper."""
    ridge: Annotated[float, Field(ge=0)] | None = None
    """The penalty of the honest Cox fits; by default the library's."""
    tau: float | None = None
    """Truncate Uno's C at this time."""
    genes: CohortTable | None = None
    prediction: CohortTable | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if bool(self.survset) + bool(self.matrix) != 1 and not (self.supply and not self.has_data):
            raise ValueError("give either survset or matrix")
        if self.test_column and (self.test_rows or not self.matrix):
            raise ValueError("test_column needs files, and cannot go with test_rows")
        if self.prediction and self.prediction.published and not self.in_sample:
            raise ValueError("prediction.published is compared with the fits of in_sample: true")
        return self

    @property
    def has_data(self) -> bool:
        return bool(self.survset or self.matrix)

    @property
    def is_split(self) -> bool:
        return bool(self.splits or self.test_rows or self.test_column)


class Quantity(Model):
    """A number from the tables: a metric over some scenarios, for one or the best of methods."""

    metric: str
    methods: Levels
    tables: Levels | None = None
    where: Where = {}
    over_scenarios: Literal["mean", "min", "max"] = "mean"
    over_methods: Literal["mean", "min", "max"] = "max"
    label: str = ""


class Claim(Model):
    """A statement that the results bear out, or do not."""

    text: str
    holds: str
    """A formula of the values, true if the claim holds. Multiply comparisons to require both.
    The standard error of a value a is a_se."""
    values: dict[str, Quantity]

    @model_validator(mode="after")
    def _names_known(self) -> Self:
        formula.evaluate(self.holds, {k + end: 1.0 for k in self.values for end in ("", "_se")})
        return self


class Definition(Model):
    """A definition that the results rest on, and how well it is known."""

    name: str
    basis: Basis
    text: str


class Study(Model):
    """Scenarios, the methods to run on them, and the tables and figures to report."""

    extends: str | None = None
    """A built-in study to start from."""
    title: str = ""
    source: str = ""
    """The publication that is reproduced."""
    description: str = ""
    published: str | None = None
    """The CSV file of printed numbers, in config/published/ or by its own path."""
    claims: list[Claim] = []
    definitions: list[Definition] = []
    methods: Annotated[dict[str, Method], Field(min_length=1)]
    reference: str | None = None
    """The predictor that the metrics WP and spread compare each other one with."""
    metrics: list[str] | None = None
    """For tables that name none."""
    design: Design = Design()
    """What all scenarios have in common."""
    factors: dict[str, dict[str, Level]] = {}
    scenarios: dict[Name, Group | None] = {}
    """Groups of scenarios by name. null removes a group of a built-in study."""
    only: Where = {}
    """Run just the scenarios with these levels, and no cohort."""
    cohorts: dict[Name, Cohort | None] = {}
    tables: dict[Name, Table | None] = {}
    """By default one for each group of scenarios."""
    figures: dict[Name, Figure | None] = {}
    """By default one for each table and cohort."""


class Settings(Model):
    """The settings of a run; see config/config.yaml."""

    seed: Annotated[int, Field(ge=0)]
    replicates: Replicates | Literal["few", "paper"]
    block_size: Annotated[int, Field(ge=1)]
    run: Levels | None
    studies: dict[Name, Study]
