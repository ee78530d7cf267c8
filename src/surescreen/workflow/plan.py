"""The plan of a whole run, which is all that the Snakefile knows."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from surescreen.study.scenarios import at_key, natural
from surescreen.workflow.jobs import OUTPUTS, Job, Jobs
from surescreen.workflow.settings import Configuration
from surescreen.workflow.study_plan import TEMPLATES, StudyPlan, plan_report, plan_study

RESERVED_NAMES = {"all", "cells", "index", "pdf", "typeset", "reference", "store", *OUTPUTS}
REFERENCE = "results/reference"


class Plan:
    """Every study's jobs, and the index and cells.csv over the studies that are wanted.

    These two also cover any other study that is already summarised under the same settings, so
    that building one study neither starts the others nor drops them.

    Attributes
    ----------
    jobs : Jobs
        Those whose outputs are named by their keys.
    fixed : dict of Job
        Those whose outputs have fixed names, by rule.
    outputs, reference_outputs : list of str
        What a run builds, and the reports of the stored full run.
    """

    def __init__(self, configuration: Configuration, targets: Collection[str] = ()) -> None:
        self.jobs, self._origins = Jobs(), configuration.origins
        self.studies: dict[str, StudyPlan] = {}
        self.fixed: dict[str, Job] = {}
        for name in sorted(configuration.settings.studies, key=natural):
            with at_key(self._origins[name]):
                if name in RESERVED_NAMES:
                    raise ValueError(f"a study cannot be called {name!r}, which names a rule")
                self.studies[name] = plan_study(self.jobs, name, configuration)

        named = [name for name in self.studies if name in targets]
        self.wanted = named if named and "all" not in targets else configuration.default_studies
        shown = {
            name: plan
            for name, plan in self.studies.items()
            if name in (*named, *self.wanted) or Path(plan.summary).exists()
        }
        self.outputs = self._reports("report", "index", self.studies, shown, "reports")
        summaries = [plan.summary for plan in shown.values()]
        cells = ["results/summary/cells.csv"]
        self.outputs += self._fix("cells", cells, "surescreen.study.results:write_cells", summaries)

        self.reference_outputs = []
        if "store" in targets:
            copies = [f"{REFERENCE}/{name}.json" for name in shown] + [f"{REFERENCE}/cells.csv"]
            self._fix("store", copies, "surescreen.study.results:store", summaries)
        elif "reference" in targets:
            folder = configuration.folder.parent / REFERENCE
            stored = {
                name: replace(plan, summary=str(folder / f"{name}.json"), ranks={})
                for name, plan in self.studies.items()
                if (folder / f"{name}.json").exists()
            }
            rules = ("reference", "reference.index")
            self.reference_outputs = self._reports(*rules, stored, stored, "reports/reference")

    def _fix(self, rule: str, outputs: list[str], function: str, inputs: list[str]) -> list[str]:
        self.fixed[rule] = self.jobs.publish(rule, outputs, function, {}, inputs)
        return self.fixed[rule].outputs

    def _reports(
        self,
        prefix: str,
        index: str,
        studies: Mapping[str, StudyPlan],
        shown: Mapping[str, StudyPlan],
        folder: str,
    ) -> list[str]:
        for name, plan in studies.items():
            with at_key(self._origins[name]):
                rule = f"{prefix}.{name}"
                self.fixed[rule] = plan_report(self.jobs, rule, name, plan, folder)
        about = {
            name: {"title": plan.study.title, "source": plan.study.source}
            for name, plan in studies.items()
        }
        self.fixed[index] = self.jobs.publish(
            index,
            [f"{folder}/index.html"],
            "surescreen.report.index_page:write_index",
            {"studies": about},
            [plan.summary for plan in shown.values()],
            TEMPLATES,
        )
        rules = [*(f"{prefix}.{name}" for name in shown), index]
        return [path for rule in rules for path in self.fixed[rule].outputs]
