"""The base of everything that is read from YAML or stored as JSON."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Immutable, and strict about misspelt keys."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.model_validate_json(path.read_bytes())

    def write(self, path: Path) -> None:
        path.write_text(self.model_dump_json(exclude_none=True), encoding="utf-8")
