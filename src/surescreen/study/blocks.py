"""Read a scenario's blocks of replicates back."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet

from surescreen.study.metrics import Replicates
from surescreen.study.results import Failure, Timing


class Blocks:
    """All the measurements of one scenario."""

    def __init__(self, scenario: str, paths: Sequence[Path], reference: str | None) -> None:
        self.scenario, self._reference = scenario, reference
        tables = [pyarrow.parquet.ParquetFile(path).read(use_threads=False) for path in paths]
        self.versions = [json.loads(table.schema.metadata[b"versions"]) for table in tables]
        frame = pd.concat([table.to_pandas(use_threads=False) for table in tables])
        self._frame = frame.sort_values(["method", "replicate"], ignore_index=True)
        replicates = self._frame.drop_duplicates("replicate")
        self.attempted: dict[str, int] = frame["method"].value_counts().to_dict()
        self.censored = float(replicates["censored"].mean()) if "censored" in frame else None

    @cached_property
    def successes(self) -> dict[str, Replicates]:
        """By method, the replicates on which it raised no error."""
        frame = self._frame
        columns = {str(name): values.to_numpy() for name, values in frame.items()}
        if "r2" in frame:
            reference = frame[frame["method"] == self._reference].set_index("replicate")["r2"]
            others = frame["method"] != self._reference
            columns["reference_r2"] = frame["replicate"].map(reference).where(others).to_numpy()
        succeeded = columns["error"] == ""
        return {
            str(method): {name: values[rows[succeeded[rows]]] for name, values in columns.items()}
            for method, rows in frame.groupby("method").indices.items()
        }

    def failures(self) -> list[Failure]:
        return [
            Failure(
                scenario=self.scenario,
                method=str(method),
                replicates=rows["replicate"].tolist(),
                first_error=rows["error"].iloc[0],
            )
            for method, rows in self._frame[self._frame["error"] != ""].groupby("method")
        ]

    def timings(self) -> dict[str, Timing]:
        # The median leaves out a block's first replicate, which loads the code.
        return {
            method: Timing(seconds=np.median(rows["seconds"]), together=rows["together"][0])
            for method, rows in self.successes.items()
            if len(rows["seconds"])
        }

    def paths(self, metric: str) -> dict[str, list[float]]:
        """The mean of a measurement after each step, as far as every replicate went."""
        means = {}
        for method, rows in self.successes.items():
            if paths := [path for path in rows.get(f"path_{metric}", ()) if np.ndim(path)]:
                steps = min(map(len, paths))
                mean = np.mean([path[:steps] for path in paths], axis=0)
                means[f"{self.scenario}, {method}"] = mean.tolist()
        return means
