"""The processes that run the workflow's jobs."""

import json
import os
import signal
from pathlib import Path

import pytest
import studies

from surescreen.workflow.jobs import Job
from surescreen.workflow.workers import JobError, Workers

CODE = """
import os, sys, warnings

def act(inputs, outputs, code):
    outputs[0].write_text(str(os.getpid()))
    exec(code)
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a line of code as a job; return the number of its process, and its log."""
    monkeypatch.chdir(tmp_path)
    Path("acts.py").write_text(CODE)
    workers = Workers()

    def run(code="", alone=False, threads=1):
        Path("out").unlink(missing_ok=True)
        call = json.dumps({"function": "acts:act", "settings": {"code": code}})
        workers.run(Job([], ["out"], call, alone), "log", threads)
        return int(Path("out").read_text()), Path("log").read_text()

    yield run
    workers.close()


def test_jobs_share_a_process_but_not_a_log(run):
    first, log = run("print('one'); os.system('echo two >&2'); warnings.warn('three')")
    assert all(word in log for word in ("one", "two", "three"))
    second, log = run("print(repr(sys.stdin.read())); warnings.warn('three')")
    assert first == second
    assert [word in log for word in ("''", "two", "three")] == [True, False, True]


def test_a_job_that_runs_alone_leaves_nothing_behind(run):
    shared, alone = run()[0], run(alone=True)[0]
    assert alone != shared == run()[0]
    with pytest.raises(ProcessLookupError):
        os.kill(alone, 0)


def test_libraries_get_the_threads_of_the_job(run):
    code = "print(os.environ['OMP_NUM_THREADS'], os.environ['NUMBA_NUM_THREADS'])"
    assert [run(code, threads=count)[1] for count in (1, 2)] == ["1 1\n", "2 2\n"]


@pytest.mark.parametrize(
    ("code", "status", "logged"),
    [
        ("1 / 0", 1, "ZeroDivisionError"),
        ("sys.exit(0)", 0, ""),
        ("os.kill(os.getpid(), 9)", -9, ""),
    ],
)
def test_a_failure_publishes_nothing_and_spoils_no_later_job(run, code, status, logged):
    before = run()[0]
    with pytest.raises(JobError, match=f"status {status}; see log"):
        run(code)
    assert logged in Path("log").read_text()
    assert not Path("out").exists()
    assert run()[0] != before


def test_a_worker_killed_while_idle_fails_one_job(run):
    os.kill(run()[0], signal.SIGKILL)
    with pytest.raises(JobError, match="status -9"):
        run()
    assert run("print('fine')")[1] == "fine\n"


def test_only_a_users_code_runs_alone(tmp_path):
    (file := tmp_path / "mine.py").write_text("def score(X, y):\n    return X[0]")
    study = {
        "methods": {"Mine": {"function": f"{file}:score"}, "SIS": {"method": "sis"}},
        "design": {"n": 20, "p": 9, "response": "x1 + e"},
        "scenarios": {"one": {}},
    }
    alone = [job.outputs[0] for job in studies.plan({"mine": study}).jobs if job.alone]
    assert ["/Mine-" in path for path in alone] == [True]
