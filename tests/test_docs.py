"""The manual's Python and YAML run as written, and its links lead somewhere."""

import re

import pytest
import yaml
from projects import ROOT
from studies import build

PAGES = [ROOT / "README.md", ROOT / "config/published/README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page):
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    assert "ss" in names


@pytest.mark.usefixtures("in_tmp_path")
def test_the_yaml_example_runs():
    (text,) = blocks(ROOT / "docs/extending.md", "yaml")
    summary = build(yaml.safe_load(text)["studies"]["tails"], replicates=2)
    assert (len(summary.replicates), summary.failures) == (4, [])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
