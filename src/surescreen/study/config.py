"""A study, and the settings of a run, as written in YAML."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from surescreen.screening.procedure import Censoring, Procedure, Sufficient
from surescreen.study.design import Column, Design
from surescreen.study.model import Model

Basis = Literal["stated", "cited", "reconstructed", "calibrated"]
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=60)]
Levels = Annotated[
    list[str],
    Field(min_length=1),
    BeforeValidator(lambda value: value if isinstance(value, list) else [value]),
]
Replicates = Annotated[int, Field(ge=1, le=100_000)]


class Method(Model):
    """A method under the label that tables use."""

    method: str
    """Its name in the library."""
    published: bool = False
    """Use the published form, not the library's invariant default."""
    sufficient: Sufficient | None = None
    censoring: Censoring = "km"
    censoring_covariates: list[Column] | None = None
    """Columns, from 1, for the censoring models cox and beran. By default they are screened for."""
    count_apart: bool = False
    """Keep its cells out of the agreement rates by table and by design."""
    set: Name | None = None
    """Methods of one set share their jobs, and so their sorts. By default each is alone."""
    label: str | None = None
    """How reports print it, if not by its key."""
    basis: Basis | None = None
    note: str = ""

    def procedure(self) -> Procedure:
        named = self.censoring_covariates
        positions = None if named is None else tuple(column - 1 for column in named)
        return Procedure(self.method, self.published, self.sufficient, self.censoring, positions)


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

    grid: dict[str, Levels] = {}
    """For each factor its levels; for n, p or any other name, numbers."""
    exclude: list[dict[str, Levels]] = []
    """Combinations to leave out."""
    methods: list[str] | None = None
    """By default all of the study's."""
    replicates: Replicates = 500
    """The count for replicates=paper."""


class Table(Model):
    """A table. `blocks`, `rows` and `columns` name factors, or method, metric or group."""

    caption: str = ""
    where: dict[str, Levels] = {}
    """The scenarios to show, by factor or group. The lists' order is the table's."""
    methods: list[str] | None = None
    metrics: list[str] | None = None
    blocks: list[str] = []
    rows: list[str] = ["method"]
    columns: list[str] = ["metric"]


class Figure(Model):
    """A figure."""

    kind: Literal["agreement", "scores"]
    """agreement: ours against published. scores: a cohort's scores by rank."""
    caption: str = ""
    cohort: str | None = None
    width: Annotated[float, Field(gt=0, le=30)] = 7.0
    """In inches, as is the height."""
    height: Annotated[float, Field(gt=0, le=30)] = 3.0


class Cohort(Model):
    """Real patients, whose features are ranked."""

    title: str
    survset: str
    """The name of a data set of the SurvSet package."""
    description: str = ""
    methods: list[str] | None = None
    size: Annotated[int, Field(ge=1)] | None = None


class Definition(Model):
    """A definition that the results rest on, and how well it is known."""

    name: str
    basis: Basis
    text: str


class Study(Model):
    """Scenarios, the methods to run on them, and the tables and figures to report."""

    title: str = ""
    source: str = ""
    """The publication that is reproduced."""
    description: str = ""
    published: str | None = None
    """The CSV file of printed numbers, in config/published/ or by its own path."""
    definitions: list[Definition] = []
    methods: Annotated[dict[str, Method], Field(min_length=1)]
    design: Design = Design()
    """What all scenarios have in common."""
    factors: dict[str, dict[str, Level]] = {}
    scenarios: dict[Name, Group | None] = {}
    """Groups of scenarios by name. null removes a group of a built-in study."""
    cohorts: dict[Name, Cohort] = {}
    tables: dict[Name, Table] = {}
    """By default one for each group of scenarios."""
    figures: dict[Name, Figure] = {}


class Settings(Model):
    """The settings of a run; see config/config.yaml."""

    seed: Annotated[int, Field(ge=0)]
    replicates: Replicates | Literal["paper"]
    block_size: Annotated[int, Field(ge=1)]
    run: Levels | None
    studies: dict[Name, Study]
