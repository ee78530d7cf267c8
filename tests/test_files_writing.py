"""Labels stay text in a spreadsheet, by one rule for every CSV file."""

from pathlib import Path

from commands import rows

from surescreen.files.writing import csv_text
from surescreen.study.results import Summary, write_cells

REFERENCE = Path(__file__).parents[1] / "results/reference"


def test_headers_and_text_after_an_empty_cell_are_guarded():
    assert csv_text({"=a": [None, "@b"], "c": [-1e-9, 2]}) == "'=a,c\n,-1e-09\n'@b,2\n"


def test_a_studys_cells_are_guarded_as_a_ranking_is(tmp_path):
    summary = Summary.read(REFERENCE / "lan2018.json")
    labels = ["-12", "'=x", "=x"]
    cells = [summary.cells[0].model_copy(update={"method": label}) for label in labels]
    source, target = tmp_path / "summary.json", tmp_path / "cells.csv"
    source.write_text(summary.model_copy(update={"cells": cells}).model_dump_json(), "utf-8")
    write_cells([source], [target])
    assert [row["method"] for row in rows(target)] == ["-12", "''=x", "'=x"]
