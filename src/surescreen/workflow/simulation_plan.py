"""The jobs that simulate a scenario."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from surescreen.study.attempts import SHARED_OPTIONS
from surescreen.study.config import Settings, Study
from surescreen.study.design import MEASURES
from surescreen.study.methods import Resolved
from surescreen.study.scenarios import Scenario, at_key
from surescreen.workflow.jobs import Jobs
from surescreen.workflow.own_code import check_call, own_fingerprint


@dataclass(frozen=True)
class MethodSet:
    """Methods that run in one job: their fields, and our code and the user's behind them.

    A user's code may keep state between calls, so its job runs `alone` in a new process.
    """

    fields: dict[str, Any]
    loads: set[str]
    own_code: list[str]
    alone: bool


def method_set(methods: Mapping[str, Resolved], censored: bool) -> MethodSet:
    own_code, loads, alone = list[str](), set(), False
    for label, method in sorted(methods.items()):
        with at_key(f"methods.{label}"):
            if method.is_own:
                own_code += map(own_fingerprint, method.functions)
                alone |= not method.functions[0].startswith("surescreen.")
                check_call(method.functions[0], method.fields["options"], censored)
            else:
                loads.update(method.functions)
                if options := method.fields.get("options", {}).keys() - SHARED_OPTIONS.keys():
                    check_call(method.functions[0], options)
    fields = {label: method.fields for label, method in methods.items()}
    return MethodSet(fields, loads, own_code, alone)


def plan_blocks(jobs: Jobs, study: Study, settings: Settings, scenario: Scenario) -> list[str]:
    """Add a scenario's jobs. They are not named after the study, so another may reuse them."""
    design = scenario.design
    # Defaults stay out of the key, so that a new optional field does not empty every cache.
    law = design.model_dump(mode="json", exclude_defaults=True)
    with at_key(f"scenarios.{scenario.name}"):
        solved = jobs.add(
            "design",
            [scenario.name],
            "surescreen.study.design_file:write_design",
            {"scenario": scenario.name, "seed": settings.seed, "design": law},
            design.files(),
            design.functions(),
        )
    sets: dict[tuple[str, bool], dict[str, Resolved]] = defaultdict(dict)
    for label, method in scenario.methods.items():
        shared = None if method.is_own else study.methods[label].set
        sets[shared or label, shared is None][label] = method
    count = scenario.replicates.get(settings.replicates) or int(settings.replicates)
    runs = [(name, members, 0, count) for (name, _), members in sorted(sets.items())]
    if settings.replicates == "paper":
        for label, more in sorted(scenario.more_replicates.items()):
            runs.append((label, {label: scenario.methods[label]}, count, more))
    blocks = []
    for name, members, done, wanted in runs:
        methods = method_set(members, design.outcome == "survival")
        for first, last in ranges(wanted, settings.block_size, done):
            job = jobs.add(
                "replicates",
                [scenario.name, f"{name}-{first}-{last}"],
                "surescreen.study.replicates:simulate_block",
                {"methods": methods.fields, "first": first, "last": last},
                solved.outputs,
                [MEASURES[design.task], *design.functions(), *methods.loads],
                methods.own_code,
                methods.alone,
            )
            blocks += job.outputs
    return blocks


def ranges(count: int, size: int, done: int = 0) -> list[tuple[int, int]]:
    """Cut done + 1..count into runs, each given by its first and last number."""
    return [(first, min(first + size - 1, count)) for first in range(done + 1, count + 1, size)]
