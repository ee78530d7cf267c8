"""A job, and the key that names its outputs."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from surescreen.workflow.fingerprint import file_digest, fingerprint

# The files of each kind of keyed job. The rules take their output patterns from here.
OUTPUTS = {
    "design": ["results/designs/{name}.json"],
    "replicates": ["results/blocks/{name}.parquet"],
    "cohort": ["results/cohorts/{name}.json", "results/cohorts/{name}.csv"],
    "splits": ["results/splits/{name}.json"],
    "summary": ["results/summary/{name}.json"],
    "figure": ["results/figures/{name}.svg", "results/figures/{name}.pdf"],
}


@dataclass(frozen=True)
class Job:
    """A job's paths, the other arguments of `job.run` as JSON, and whether it must run alone."""

    inputs: list[str]
    outputs: list[str]
    call: str
    alone: bool = False


class Jobs:
    """The jobs of a run, each named by a hash of everything that can change its result.

    That is its settings, its code, its inputs' own keys, and the bytes of the files that come
    from outside. Whatever exists under the right name is therefore valid.
    """

    def __init__(self) -> None:
        self._keyed: dict[tuple[str, str], Job] = {}
        self._made: set[str] = set()

    def __iter__(self) -> Iterator[Job]:
        return iter(self._keyed.values())

    def __getitem__(self, kind_and_name: tuple[str, str]) -> Job:
        return self._keyed[kind_and_name]

    def add(
        self,
        kind: str,
        labels: Sequence[str],
        function: str,
        settings: dict[str, Any],
        inputs: Sequence[str] = (),
        loads: Iterable[str] = (),
        own_code: Sequence[str] = (),
        alone: bool = False,
    ) -> Job:
        """Plan a cached job, filed under `labels`.

        It imports the functions `loads` by name, and users' code with the fingerprints `own_code`.
        """
        call = {"function": function, "settings": settings}
        readable = "/".join(re.sub(r"[^A-Za-z0-9-]+", "_", label)[:150] for label in labels)
        name = f"{readable}-{self._key([call, own_code], inputs, [function, *loads])}"
        outputs = [pattern.format(name=name) for pattern in OUTPUTS[kind]]
        self._made.update(outputs)
        self._keyed[kind, name] = Job(list(inputs), outputs, _json(call), alone)
        return self._keyed[kind, name]

    def publish(
        self,
        label: str,
        outputs: Sequence[str],
        function: str,
        settings: dict[str, Any],
        inputs: Sequence[str],
        templates: Iterable[Path] = (),
    ) -> Job:
        """Plan a job whose outputs have fixed names; a stamp beside them carries the key."""
        call = {"function": function, "settings": settings, "stamped": True}
        key = self._key(call, [*inputs, *map(str, templates)], [function])
        return Job(list(inputs), [*outputs, f"results/current/{label}/{key}"], _json(call))

    def inputs(self, kind: str) -> Callable[[Any], list[str]]:
        """The input function of the rule for this kind of job."""
        return lambda wildcards: self._keyed[kind, wildcards.name].inputs

    def _key(self, call: Any, inputs: Sequence[str], functions: list[str]) -> str:
        sources = [path if path in self._made else file_digest(Path(path)) for path in inputs]
        identity = _json([call, sources, sorted(set(functions)), fingerprint(functions)])
        return hashlib.sha256(identity.encode()).hexdigest()[:12]


def _json(value: Any) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))
