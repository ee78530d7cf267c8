"""The analysis of a real cohort: the supplement's numbers, users' files, and no leak."""

import dataclasses
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from studies import build, example

import surescreen as ss
from surescreen.study.cohort import Split
from surescreen.study.config import Cohort
from surescreen.study.sources import load_patients

pytestmark = pytest.mark.usefixtures("in_tmp_path")

COX = {"Cox": {"method": "cox"}}


def test_the_supplements_genes_and_concordance_come_out():
    study = example("yang")
    methods = ["CSIR", "RCDCS_1", "KM", "IPOD", "LQ_2"]
    cohort = study["cohorts"]["dlbcl"] | {"methods": methods, "splits": 2}
    summary = build({"methods": study["methods"], "cohorts": {"dlbcl": cohort}})
    cells = {(cell.method, cell.metric): cell for cell in summary.cohort_cells()}
    assert [cells[method, "shared"].value for method in methods] == [31, 31, 31, 31, 29]
    assert [cells[method, "C"].verdict for method in methods] == ["agrees"] * 4 + ["differs"]
    assert cells["(random)", "C"].value > 0.7 > cells["(random)", "splits_C"].value
    assert "mine,16,dlbcl,CSIR,C,0.79" in Path("results/summary/cells.csv").read_text()


def test_a_cohort_without_data_shows_the_published_genes():
    study = example("yang")
    build({"methods": study["methods"], "cohorts": {"main": study["cohorts"]["main"]}})
    page = Path("reports/mine.html").read_text(encoding="utf-8")
    assert "As published, not regenerated" in page
    assert "4398, 8136, 3122" in page
    assert "test_column" in page


def test_a_users_files_regenerate_the_table():
    data = ss.datasets.load_survset("vdv")
    ids = [f"P{k}" for k in range(len(data.time))]
    data.X.iloc[:, :300].set_axis(ids).T.to_csv("genes.csv", index_label="gene")
    sheet = pd.DataFrame(
        {"years": data.time, "died": data.event, "tested": np.arange(78) % 3 == 0}, ids
    )
    sheet.astype({"tested": int})[::-1].to_csv("patients.csv", index_label="patient")
    files = {"matrix": "genes.csv", "outcomes": "patients.csv", "time": "years", "event": "died"}
    cohort = example("yang")["cohorts"]["main"] | files | {"test_column": "tested"}
    summary = build({"methods": {"CDC": {"method": "cdc"}}, "cohorts": {"main": cohort}})
    train = ~sheet["tested"].to_numpy()
    expected = ss.screen(
        data.X.iloc[train, :300], data.time[train], data.event[train], method="cdc"
    )
    assert (
        summary.cohorts["main"].result.kept["CDC"].columns == (expected.ranking[:22] + 1).tolist()
    )
    assert [cell.published for cell in summary.cohort_cells() if cell.metric == "shared"] == ["22"]


def test_with_permuted_times_the_honest_protocol_is_a_coin_toss():
    cohort, rng = Cohort(survset="DLBCL"), np.random.default_rng(0)
    data, honest, in_sample = load_patients(cohort), [], []
    for number in range(30):
        order = rng.permutation(240)
        permuted = dataclasses.replace(data, time=data.time[order], event=data.event[order])
        split = Split(permuted, cohort, 1, number)
        kept = split.screen(COX)["Cox"].selected
        honest.append(split.predict(kept, in_sample=False).concordance)
        in_sample.append(split.predict(kept, in_sample=True).concordance)
    assert np.mean(honest) == pytest.approx(0.5, abs=3 * np.std(honest) / 30**0.5)
    assert np.mean(in_sample) > 0.7


def test_nothing_of_the_test_patients_reaches_the_screen_or_the_risk_groups():
    cohort = Cohort(survset="vdv")
    data = load_patients(cohort)
    split = Split(data, cohort, 1, 0)
    kept = split.screen(COX)["Cox"].selected
    groups = split.predict(kept, False, in_full=True).high_risk
    X, time = data.X.copy(), np.where(split.test, data.time[::-1], data.time)
    X[np.flatnonzero(split.test)[1::2]] *= 100
    changed = Split(dataclasses.replace(data, X=X, time=time), cohort, 1, 0)
    np.testing.assert_array_equal(changed.screen(COX)["Cox"].selected, kept)
    assert changed.predict(kept, False, in_full=True).high_risk[::2] == groups[::2]


def test_splits_without_a_comparable_pair_are_counted():
    cohort = {"survset": "vdv", "test_share": 0.03, "size": 2}
    summary = build({"methods": COX, "cohorts": {"few": cohort}})
    cell = next(c for c in summary.cohort_cells() if (c.method, c.metric) == ("Cox", "splits_C"))
    assert 0 < cell.failed == 20 - cell.replicates < 20
