"""`surescreen screen`, from files to its three outputs."""

import hashlib
import inspect
import io
import os
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pandas as pd
import pytest
from commands import cohort, page, record, refuse, rows, succeed, write

import surescreen as ss
from surescreen.averaging.catalog import PREDICTORS
from surescreen.cli import screen_run
from surescreen.cli.app import run
from surescreen.screening.catalog import METHODS

SCREEN = "screen x.csv --outcomes o.csv --out out"
SURVIVAL = "--time time --event status"


@pytest.fixture(autouse=True)
def data(in_tmp_path):
    return cohort()


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    ("flags", "outcome", "options"),
    [
        ("--response y", ["y"], {}),
        ("--response y --method SIS --size 3", ["y"], {"method": "sis", "size": 3}),
        ("--response y --fdr 0.2 --seed 4", ["y"], {"fdr": 0.2, "seed": 4}),
        ("--response y --permutations 9 --stability 5", ["y"], {"permutations": 9, "stability": 5}),
        ("--response y --adjust mirror --adjust batch", ["y"], {"adjust": ["mirror", "batch"]}),
        ("--response y --sufficient one-stage", ["y"], {"sufficient": "one-stage"}),
        ("--response kind", ["kind"], {}),
        ("--response kind --method iterative", ["kind"], {"method": "iterative"}),
        ("--response grade --outcome classes", ["grade"], {"outcome": "classes"}),
        (SURVIVAL, ["time", "status"], {}),
        (f"{SURVIVAL} --method isis-cox", ["time", "status"], {"method": "isis-cox"}),
        (
            f"{SURVIVAL} --method cdc --published --censoring cox --censoring-covariates g2",
            ["time", "status"],
            {"method": "cdc", "published": True, "censoring": "cox", "censoring_covariates": "g2"},
        ),
    ],
)
def test_the_ranking_is_the_librarys(data, flags, outcome, options, monkeypatch):
    monkeypatch.setattr(screen_run, "ROWS_AT_ONCE", 7)
    X, sheet = data
    if "adjust" in options:
        options = options | {"adjust": sheet[options["adjust"]]}
    result = ss.screen(X, *(sheet[name] for name in outcome), **options)
    succeed(f"{SCREEN} {flags}")
    written = pd.read_csv("out/ranking.csv", keep_default_na=False, float_precision="round_trip")
    pd.testing.assert_frame_equal(written, result.to_frame(), check_exact=True)
    assert record()["method"] == result.method


def test_every_argument_of_screen_has_a_flag():
    text = succeed("screen --help")
    for name in inspect.signature(ss.screen).parameters.keys() - {"X", "y", "progress"}:
        assert f"--{name.replace('_', '-')} " in text


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "surescreen", "screen", "--help"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "typer" in loaded
    assert not {"numpy", "numba", "pandas", "pyarrow", "jinja2"} & loaded


def test_methods_lists_them_all():
    names = {line[2:].split()[0] for line in succeed("methods").splitlines() if line}
    assert names >= {*METHODS, *PREDICTORS}


def test_the_summary_the_record_and_the_page_say_what_was_read(data):
    _, sheet = data
    sheet.assign(status=sheet.status + 1).drop("s7").to_csv("o.csv")
    summary = succeed(f"{SCREEN} {SURVIVAL} --size 2")
    for text in (summary, page()):
        assert "2 = event; 1 = censored" in text
        assert "s7" in text
    found = record()
    assert found["dropped_samples"] == {"s7": "not in o.csv"}
    digest = hashlib.sha256(Path("x.csv").read_bytes()).hexdigest()
    assert found["inputs"]["matrix"]["sha256"] == digest
    assert (found["options"]["size"], set(found["selected"])) == (2, {"g0", "g1"})
    assert found["versions"]["surescreen"] == ss.__version__


class Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(page())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, text):
        self.texts += filter(None, [text.strip()])


@pytest.mark.parametrize(
    ("flags", "up", "down", "measure"),
    [
        ("--response y", "higher y", "lower y", "R²"),
        ("--response kind", "tumour", "normal", "AUC"),
        (SURVIVAL, "earlier events", "later events", "Uno's C"),
    ],
)
def test_the_report(flags, up, down, measure):
    succeed(f"{SCREEN} {flags} --size 2 --cross-validate 3")
    parsed = Page()
    table = parsed.texts[parsed.texts.index("Ranking") :]
    assert [table[table.index(name) + 3] for name in ("g0", "g1")] == [up, down]
    assert {"Permuted outcome", measure, "Methods"} <= set(parsed.texts)
    assert parsed.tags.count("figure") == 1 + 12 + 1
    assert all(link.startswith("#") for link in parsed.links)
    assert "nan" not in page().lower()
    folds = record()["cross_validation"]
    assert len(folds["kept"]) == 3
    assert min(folds["kept"]) > 0.7


def test_noise_is_called_noise():
    assert "may be noise" in succeed(f"{SCREEN} --response batch")
    assert "may be noise" not in succeed(f"{SCREEN} --response y --size 2")
    assert "No feature stands out" in succeed(f"{SCREEN} --response batch --fdr 0.01")
    assert "not kept" in page()


@pytest.mark.parametrize(
    ("flags", "statement"),
    [
        ("--response y --permutations 150", "P-values came from 150 permutations"),
        ("--response y --size 1", "We kept the 1 top-ranked feature."),
        ("--response y --size 4 --stability 2", "a feature was among the best 4"),
        (f"{SURVIVAL} --sufficient one-stage --censoring km-sliced", "within slices of each"),
    ],
)
def test_the_methods_paragraph_says_what_was_done(flags, statement):
    succeed(f"{SCREEN} {flags}")
    assert statement in page()
    assert "averaged over 150" not in page()


def test_keeping_fewer_than_asked_is_not_put_down_to_the_rule(data):
    X, _ = data
    X.iloc[:, :3].to_csv("x.csv")
    assert "Kept     3 by dc-rosis, all that" in succeed(f"{SCREEN} --response y --size 9")
    (0 * X).to_csv("x.csv")
    assert "No feature could be scored" in succeed(f"{SCREEN} --response y")
    assert "by the rule" not in page()


def test_numbered_classes_are_told_apart(data):
    _, sheet = data
    sheet.assign(day=20240101 + (sheet.y > 0)).to_csv("o.csv")
    assert "20240102 (" in succeed(f"{SCREEN} --response day")
    assert "day = 20240102" in page()


@pytest.mark.parametrize(
    ("n", "p", "count"), [(60, 30, 100), (100, 1000, 25), (240, 7399, 22), (200, 10**6, 3)]
)
def test_many_features_need_few_permutations_for_the_figure(n, p, count):
    assert screen_run._figure_permutations(n, p) == count


def test_names_stay_text_in_a_spreadsheet_and_in_the_page(data):
    X, sheet = data
    names = ["=1+1", "<script>x</script>", "@a", "'=b", "-7", 'q"uo,te', "α $x$", "\x1b[31m"]
    X.iloc[:, :8].set_axis(names, axis=1).to_csv("x.csv")
    sheet.rename(columns={"y": "<i>y</i>"}).to_csv("o.csv")
    assert "\x1b" not in succeed(f"{SCREEN} --response <i>y</i> --exclude", names[-1])
    guarded = {"'=1+1", "'@a", "''=b", names[1], *names[4:7]}
    assert {row["feature"] for row in rows()} == guarded
    assert set(record()["selected"]) == set(names[:7]) <= set(Page().texts)
    assert not {"script", "i"} & set(Page().tags)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "either --response, or both --time and --event"),
        ("--time time", "both --time and --event"),
        ("--response why", "no column 'why'"),
        ("--response y --size 0", "--size"),
        ("--response y --size 3 --fdr 0.1", "--size and --fdr"),
        ("--response y --fdr 10", "--fdr must be between 0 and 1"),
        ("--response y --fdr 0.1 --permutations 2", "--fdr 0.1 needs at least 9"),
        ("--response y --method sure", "--method 'sure' is unknown"),
        ("--response y --method cox", "--method 'cox' is not for continuous"),
        ("--response y --censoring cox", "--censoring cox cannot apply"),
        ("--response y --sufficient one-stage --missing pairwise", "--missing pairwise"),
        ("--response y --adjust mirror,batch", "repeat --adjust"),
        ("--response y --adjust y", "must be different columns"),
        ("--response y --cross-validate 50", "--cross-validate must be"),
        ("--response kind --outcome continuous", "'kind' has 'tumour'"),
        ("--response y --event-value 1", "--event-value"),
        ("--response y --sheet A", "--sheet is for .xlsx"),
        ("--response y --seed 4294967296", "--seed"),
        ("--response y --outcomes \x1b[2J.csv", r"\x1b[2J.csv does not exist"),
        ("--response y --colour", "No such option"),
        ("--response y --outcomes lost.csv", "lost.csv does not exist"),
        ("--response y --out x.csv/results", "x.csv is a file"),
        ("--time y --event status", "--time-scale transformed"),
    ],
)
def test_unusable_input_gets_one_message_and_changes_nothing(flags, message):
    Path("out").mkdir()
    write("out/ranking.csv", "earlier results")
    before = snapshot()
    error = refuse(f"{SCREEN} {flags}")
    assert message in error
    assert "=" not in error
    assert snapshot() == before


def test_results_replace_only_earlier_results():
    Path("out").mkdir()
    write("out/notes.txt", "mine")
    write("out/ranking.csv", "earlier results")
    succeed(f"{SCREEN} --response y")
    assert {path.name for path in Path("out").iterdir()} == {"notes.txt", *screen_run.OUTPUTS}
    assert (Path("out/notes.txt").read_text(), len(rows())) == ("mine", 30)
    assert "would replace the input" in refuse("screen out/ranking.csv --response score --out out")


@pytest.mark.parametrize("earlier", [True, False])
def test_a_failure_while_writing_leaves_things_as_they_were(earlier, monkeypatch):
    if earlier:
        succeed(f"{SCREEN} --response kind")
    before, replace = snapshot(), os.replace

    def locked(source, target):
        if Path(source).parts[-2:] == ("new", "run.json"):
            raise PermissionError(13, "Permission denied", str(target))
        replace(source, target)

    monkeypatch.setattr(os, "replace", locked)
    assert "run.json: Permission denied" in refuse(f"{SCREEN} --response y")
    assert snapshot() == before


def test_a_terminal_gets_a_progress_bar(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    assert run(f"{SCREEN} --response y".split()) == 0
    assert "Screening" in terminal.getvalue()
