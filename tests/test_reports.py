"""Reports show the verdicts, keep users' text as text, and compile."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from projects import TINY
from studies import build

import surescreen as ss
from surescreen.report import render
from surescreen.report.document import Document, Entry, Heading, Panel, Row, Table, simple_table
from surescreen.report.pdf import typeset

pytestmark = pytest.mark.usefixtures("in_tmp_path")

AWKWARD = r"[<b>x</b>] & 5% of $a_b$ #1 {\input{x}} ~^ λ ≤ é ą Þ « | 基因 ж"


def read(name):
    return Path(name).read_text(encoding="utf-8")


@pytest.fixture
def compared():
    Path("printed.csv").write_text(
        "table,method,metric,printed,decimals,replicates,note\n"
        "main,SIS,Ps1,1.00,2,500,\n"
        "main,SIS,Pa,0.03,2,500,\n"
        "main,=1+1,Pa,0.04,2,500,pa_above_ps\n"
    )
    methods = {
        "SIS": {"method": "sis", "label": AWKWARD},
        "=1+1": {"method": "rrcs", "count_apart": True},
    }
    changes = {"title": AWKWARD, "published": "printed.csv", "methods": methods}
    return build(TINY | changes | {"scenarios": {"main": {"response": "9*u + e"}}})


def test_each_verdict_is_shown_without_relying_on_colour(compared):
    page = read("reports/mine.html")
    assert re.search(r'class="right agrees"[^>]*>1.00<small>1.00<', page)
    assert re.search(r'class="right differs"[^>]*>1.00<small>≠ 0.03<', page)
    assert re.search(r'class="right erratum"[^>]*>1.00<small>† 0.04<', page)
    assert "The total above includes =1+1, which this section counts apart" in page
    assert r"\differs{1.00}{0.03}" in read("reports/mine.tex")
    for name in ("mine.html", "mine.tex", "index.html"):
        assert "1 of 3 published cells agree" in read(f"reports/{name}")
        assert "Few replicates: 20, where the paper has 500" in read(f"reports/{name}")


def test_pages_are_self_contained_and_text_stays_text(compared):
    for page in map(read, ("reports/mine.html", "reports/index.html")):
        assert "<b>x</b>" not in page
        assert "&lt;b&gt;x&lt;/b&gt;" in page
        assert not re.search(r'src="(?!data:)|<link|<script', page)
    assert r"\input" not in read("reports/mine.tex")
    assert ",'=1+1," in read("results/summary/cells.csv")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(compared):
    typeset([Path("reports/mine.tex")], [Path("mine.pdf")])
    assert Path("mine.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_wide_tables_stay_on_the_page_and_keep_every_cell():
    numbers = [f"{k + 1000.5}" for k in range(36)]
    header = [
        [Heading(""), *(Heading(f"Model {k}", 12) for k in "ABC")],
        [Heading("Method"), *(Heading(f"X{k}") for k in range(36))],
    ]
    row = Row([Entry("SIS"), *(Entry(number, "differs", "1.0") for number in numbers)])
    panels = [Panel("A long title " * 20, [row])]
    wide = Table(header, ["left", *["right"] * 36], panels, dividers=frozenset({13, 25}))
    prose = simple_table(
        {"Name": "left", "Level": "left", "Definition": "prose", "Basis": "left"},
        [["A long name " * 20, "COEFFICIENTS", "Many words " * 40, "reconstructed"]],
    )
    source = render.latex(Document("Wide", "", [wide, prose], []))
    assert [source.count(f"{{{number}}}") for number in numbers] == [1] * 36
    Path("wide.tex").write_text(source)
    for _ in range(2):
        subprocess.run(["pdflatex", "-halt-on-error", "-interaction=batchmode", "wide"], check=True)
    assert "Overfull" not in Path("wide.log").read_text(errors="replace")


def test_a_method_that_follows_the_outcome_is_defined_for_each():
    scenarios = {"a": {"response": "u + e"}, "b": {"response": "u + e > 0", "classes": True}}
    build(TINY | {"methods": {"Default": {"method": "auto"}}, "scenarios": scenarios}, replicates=2)
    assert "ranks of the response; or Mean-variance index" in read("reports/mine.html")


def test_the_cohort_report_shows_the_librarys_ranking():
    build({}, "dlbcl")
    cohort = ss.datasets.load_dlbcl()
    frame = ss.screen(cohort.X, cohort.time, cohort.event, method="rcdcs").to_frame()
    shown = re.search(r">RCDCS</td><td[^>]*>(num_gene[^<]*)<", read("reports/dlbcl.html"))[1]
    assert shown.split(", ") == frame["feature"][frame["selected"]].tolist()
    assert len(read("reports/dlbcl-genes.csv").splitlines()) == 1 + 7399
