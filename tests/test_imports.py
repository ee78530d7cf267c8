"""What is loaded, compiled and fingerprinted, and when."""

import os
import shutil
import subprocess
import sys

import pytest
from projects import ROOT
from samples import SURVIVAL

from surescreen.screening.catalog import METHODS
from surescreen.workflow.fingerprint import imported_modules


def python(code, **environment):
    result = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


def modules_after(code):
    return set(python(f"{code}\nimport sys; print(*sys.modules)"))


def test_importing_the_package_loads_no_library():
    assert not {"numpy", "numba", "pandas"} & modules_after("import surescreen")


def test_planning_a_run_loads_no_heavy_library():
    loaded = modules_after("import surescreen.workflow.plan")
    assert not {"numba", "pandas", "scipy", "matplotlib"} & loaded


def test_it_works_without_a_writable_cache(tmp_path):
    # Permissions do not stop root, but a file in the place of each cache folder does.
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "src/surescreen", tmp_path / "surescreen", ignore=ignored)
    blocker = tmp_path / "surescreen/kernels/__pycache__"
    blocker.touch()
    code = "import surescreen as s; print(s.screen([1, 2, 4], [1, 2, 4], method='sis').scores[0])"
    unwritable = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocker / "x"))
    assert float(python(code, PYTHONPATH=str(tmp_path), **unwritable)[0]) == pytest.approx(1)
    assert not list(tmp_path.rglob("*.nbi"))


def test_a_job_limited_to_one_thread_starts_no_other():
    code = """
import threading, numpy as np, surescreen as ss
started = []
start = threading.Thread.start
threading.Thread.start = lambda self: (started.append(self), start(self))
ss.screen(np.random.default_rng(0).random((200, 5000)), np.arange(200))
print(len(started))
"""
    assert python(code, OMP_NUM_THREADS="1") == ["0"]
    assert python(code, OMP_NUM_THREADS="2") == ["1"]  # the caller is the other


@pytest.mark.parametrize("method", ["sis", "rrcs", "rcdcs"])
def test_a_blocks_fingerprint_covers_the_modules_that_it_loads(method, tmp_path):
    censoring = {"rate": 0.3} if method in SURVIVAL else None
    design = {"n": 30, "p": 9, "response": "exp(x1)", "covariates": {"law": "ar", "rho": 0.5}}
    loaded = modules_after(f"""
from pathlib import Path
from surescreen.study import design_file, replicates
path = Path({str(tmp_path / "file")!r})
design_file.write_design([], [path], "name", 0, {design | {"censoring": censoring}!r})
replicates.simulate_block([path], [path], {{"label": {{"method": {method!r}}}}}, 1, 2)
""")
    files = {name for name in loaded if (ROOT / "src" / f"{name.replace('.', '/')}.py").exists()}
    roots = {
        "surescreen.study.replicates",
        "surescreen.study.screening",
        METHODS[method].function.partition(":")[0],
    }
    assert files == imported_modules(frozenset(roots))
    assert not {"pandas", "sklearn", "lifelines", "matplotlib"} & loaded


def test_no_kernel_calls_one_in_another_file():
    # numba's cache would miss an edit to the other file.
    for path in (ROOT / "src/surescreen/kernels").glob("[!_]*.py"):
        name = f"surescreen.kernels.{path.stem}"
        allowed = {name, "surescreen.kernels.compile", "surescreen.arrays"}
        assert imported_modules(frozenset({name})) <= allowed
