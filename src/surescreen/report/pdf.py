"""Compile a LaTeX report."""

import shutil
import subprocess
import tempfile
from pathlib import Path


def typeset(inputs: list[Path], outputs: list[Path]) -> None:
    """Workflow job: run pdflatex on the .tex file among the inputs."""
    if not shutil.which("pdflatex"):
        raise SystemExit(
            "pdflatex was not found. On Debian or Ubuntu, install texlive-latex-recommended."
        )
    source = next(path for path in inputs if path.suffix == ".tex")
    with tempfile.TemporaryDirectory() as scratch:
        options = ["-interaction=nonstopmode", "-halt-on-error", f"-output-directory={scratch}"]
        for _ in range(3):  # long tables take that many passes to settle their widths
            subprocess.run(["pdflatex", *options, source.name], cwd=source.parent, check=True)
        shutil.copyfile(Path(scratch, source.name).with_suffix(".pdf"), outputs[0])
