"""The plan of a whole run, which is all that the Snakefile knows."""

from collections.abc import Collection
from pathlib import Path

from surescreen.study.scenarios import at_key, natural
from surescreen.workflow.jobs import OUTPUTS, Jobs
from surescreen.workflow.settings import Configuration
from surescreen.workflow.study_plan import TEMPLATES, StudyPlan, plan_study

RESERVED_NAMES = {"all", "cells", "index", "pdf", "typeset", *OUTPUTS}


class Plan:
    """Every study's jobs, and the index and cells.csv over the studies that are wanted.

    These two also cover any other study that is already summarised under the same settings, so
    that building one study neither starts the others nor drops them.
    """

    def __init__(self, configuration: Configuration, targets: Collection[str] = ()) -> None:
        settings = configuration.settings
        self.jobs = Jobs()
        self.studies: dict[str, StudyPlan] = {}
        for name in sorted(settings.studies, key=natural):
            with at_key(configuration.origins[name]):
                if name in RESERVED_NAMES:
                    raise ValueError(f"a study cannot be called {name!r}, which names a rule")
                published = configuration.folder / "published"
                self.studies[name] = plan_study(self.jobs, name, settings, published)

        named = [name for name in self.studies if name in targets]
        self.wanted = named if named and "all" not in targets else configuration.default_studies
        shown = {
            name: plan
            for name, plan in self.studies.items()
            if name in (*named, *self.wanted)
            or all(Path(path).exists() for path in (plan.summary, *plan.cohorts.values()))
        }
        summaries = [plan.summary for plan in shown.values()]
        self.cells = self.jobs.publish(
            "cells",
            ["results/summary/cells.csv"],
            "surescreen.study.results:write_cells",
            {},
            summaries,
        )
        about = {
            name: {"title": plan.study.title, "source": plan.study.source}
            for name, plan in self.studies.items()
        }
        self.index = self.jobs.publish(
            "index",
            ["reports/index.html"],
            "surescreen.report.index_page:write_index",
            {"studies": about},
            summaries,
            TEMPLATES,
        )
        reports = [path for plan in shown.values() for path in plan.report.outputs]
        self.outputs = [*reports, *self.cells.outputs, *self.index.outputs]
