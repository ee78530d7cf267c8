"""A report as plain data. It is built once, and the HTML and LaTeX templates only format it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Align = Literal["left", "right", "prose"]


@dataclass(frozen=True)
class Entry:
    """One table cell. `mark` is a verdict or a basis, and `detail` shows on hover."""

    text: str
    mark: str = ""
    published: str = ""
    flagged: bool = False
    detail: str = ""
    link: str = ""
    bar: float | None = None


@dataclass(frozen=True)
class Heading:
    text: str
    span: int = 1


@dataclass(frozen=True)
class Row:
    entries: list[Entry]
    starts_group: bool = False


@dataclass(frozen=True)
class Panel:
    """Rows under a title that spans the table."""

    title: str
    rows: list[Row]


@dataclass(frozen=True)
class Table:
    """`dividers` are the columns before which a new group of columns starts."""

    header: list[list[Heading]]
    align: list[Align]
    panels: list[Panel]
    name: str = ""
    caption: str = ""
    notes: list[str] = field(default_factory=list)
    dividers: frozenset[int] = frozenset()
    kind: str = "table"


@dataclass(frozen=True)
class Text:
    text: str
    kind: Literal["paragraph", "lead", "notice"] = "paragraph"


@dataclass(frozen=True)
class Picture:
    """`svg` is embedded in HTML; `pdf` is the path that LaTeX includes."""

    svg: Path
    pdf: str
    caption: str
    name: str = ""
    kind: str = "picture"


@dataclass(frozen=True)
class Legend:
    """How to read the cells, which differs between the screen and paper."""

    kind: str = "legend"


Item = Table | Text | Picture | Legend


@dataclass(frozen=True)
class Section:
    title: str
    items: list[Item]


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    opening: list[Item]
    sections: list[Section]
    is_index: bool = False


def simple_table(
    columns: dict[str, Align],
    rows: list[list[Entry | str]],
    caption: str = "",
    notes: list[str] | None = None,
    name: str = "",
) -> Table:
    """A table with one header row."""
    body = [Row([Entry(e) if isinstance(e, str) else e for e in row]) for row in rows]
    header = [[Heading(title) for title in columns]]
    return Table(header, list(columns.values()), [Panel("", body)], name, caption, notes or [])
