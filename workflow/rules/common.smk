"""The plan of the run, and the workers that every rule hands its job to."""

import sys
from pathlib import Path

from filelock import FileLock, Timeout
from snakemake.cli import get_argument_parser
from snakemake.exceptions import WorkflowError

from surescreen.study.scenarios import ConfigError
from surescreen.workflow.jobs import OUTPUTS, Job
from surescreen.workflow.plan import Plan
from surescreen.workflow.settings import load
from surescreen.workflow.workers import Workers

ROOT = Path(workflow.basedir)
TYPESET = '{"function": "surescreen.report.pdf:typeset", "settings": {}}'

# The index covers the studies that were asked for, which Snakemake does not tell a Snakefile.
TARGETS = get_argument_parser().parse_known_args()[0].targets

try:
    plan = Plan(load(ROOT / "config", config, workflow.configfiles), TARGETS)
except ConfigError as error:
    sys.exit(f"Error in the configuration:\n{error}")

workers = Workers()

# Under a rate limit, each finished job leaves Snakemake one more timer that fires every second,
# which took a tenth of a full run's CPU time. No option lifts the default, and it is never reached.
limit = workflow.scheduling_settings and workflow.scheduling_settings.max_jobs_per_timespan
if limit and limit.max_jobs >= 100 * limit.timespan:
    workflow.scheduling_settings.max_jobs_per_timespan = None


def report_files(wildcards):
    return plan.fixed[f"report.{wildcards.study}"].outputs


# Unlike Snakemake's own lock, this one ends with the process, so a killed run can just resume.
folder_lock = FileLock(".snakemake/surescreen.lock", thread_local=False)


onstart:
    try:
        folder_lock.acquire(blocking=False)
    except Timeout:
        raise WorkflowError("Another run is at work in this folder.") from None
