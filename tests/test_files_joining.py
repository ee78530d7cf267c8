"""Samples are joined by ID, and outcomes are read as what they are."""

import numpy as np
import pandas as pd
import pytest
from commands import IDS, MATRIX, SHEET, VALUES, write

from surescreen.files.dataset import load_dataset
from surescreen.files.options import InputError

pytestmark = pytest.mark.usefixtures("in_tmp_path")


def load(matrix, sheet=None, **options):
    sheet = sheet and write("o.csv", sheet)
    return load_dataset(write("x.csv", matrix), sheet, **{"response": "y"} | options)


def sheet_of(**columns):
    rows = zip(IDS, *(cells.split(",") for cells in columns.values()), strict=True)
    return "\n".join(",".join(row) for row in [("id", *columns), *rows])


def survival(status, name="status", **options):
    sheet = sheet_of(t="1,2,3,4", **{name: status})
    return load(MATRIX, sheet, response=None, time="t", event=name, **options)


def test_every_dropped_sample_is_named_with_its_reason():
    data = load(MATRIX + "s5,5,5\ns6,6,6\n,7,7\n", SHEET + "s6,NA\ns9,1\n")
    assert data.X.index.tolist() == data.sheet.index.tolist() == IDS
    assert data.sheet.y.tolist() == [0.1, 0.2, 0.3, 0.4]
    assert data.dropped_samples == {
        "s5": "not in o.csv",
        "x.csv, line 8": "no sample ID",
        "s9": "not in x.csv",
        "s6": "no value of y",
    }


def test_ids_that_r_respelled_are_matched_and_that_is_said():
    data = load(MATRIX.replace("s", "TCGA.0"), SHEET.replace("s", "TCGA-0"))
    assert data.y.tolist() == [0.1, 0.2, 0.3, 0.4]
    assert "'TCGA.01' with 'TCGA-01'" in data.notes[0]


def test_row_numbers_never_join_two_files_whose_ids_differ():
    with pytest.raises(InputError, match="no sample ID is in both"):
        load(",id,a\n1,p,1\n2,q,2\n3,r,3\n", ",id,y\n1,u,1\n2,v,2\n3,w,3\n")
    with pytest.raises(InputError, match="never joined by position"):
        load(MATRIX, "y,age\n0.1,50\n0.2,60\n0.3,70\n0.4,80\n")


def test_ids_on_both_sides_need_the_flag():
    matrix, sheet = "id,1,2,3\n1,0,1,2\n2,3,4,5\n3,6,7,8\n", "id,y\n1,1\n2,2\n3,3\n"
    with pytest.raises(InputError, match="--features-in"):
        load(matrix, sheet)
    assert load(matrix, sheet, features_in="columns").X.iloc[0].tolist() == [0, 1, 2]
    assert load(matrix, sheet, features_in="rows").X.iloc[0].tolist() == [0, 3, 6]


def numbered(rows, names):
    index = pd.RangeIndex(1, rows + 1, name="id")
    return pd.DataFrame(np.random.default_rng(0).random((rows, len(names))), index, names).to_csv()


def test_numbered_features_are_not_taken_for_the_samples_of_a_long_sheet():
    sheet = numbered(20, ["y"])
    assert load(numbered(4, [f"X{k}" for k in range(1, 51)]), sheet).X.shape == (4, 50)
    for samples in (range(1, 5), [f"X{k}" for k in range(1, 21)]):
        with pytest.raises(InputError, match="--features-in"):
            load(numbered(50, samples), sheet)


def test_what_is_no_feature_can_be_excluded():
    table = sheet_of(patient_id="7,8,9,10", y="1,2,3,4", a="1,2,4,3")
    assert load(table, exclude=["Patient_ID", "id"]).X.columns.tolist() == ["a"]
    tall = "gene,baseMean,s1,s2,s3,s4\na,2.5,1,2,4,3\ny,0,1,2,3,4\n"
    assert load(tall, exclude=["baseMean"]).X.index.tolist() == IDS


def test_two_ways_to_join_need_the_flag():
    sheet = sheet_of(partner="s2,s1,s4,s3", y="1,2,3,4")
    with pytest.raises(InputError, match=r"two ways.*--id"):
        load(MATRIX, sheet)
    assert load(MATRIX, sheet, id="partner").y.tolist() == [2, 1, 4, 3]


def test_a_repeated_id_in_the_sheet_is_an_error():
    with pytest.raises(InputError, match=r"o\.csv repeats the sample ID 's1'"):
        load(MATRIX, SHEET + "s1,0.1\n")


def test_ids_outcome_covariates_and_text_are_never_screened():
    table = sheet_of(
        patient_id="7,8,9,10", y="1,2,3,4", age="5,9,6,7", sex="f,m,m,f", ID1="4,3,2,1", e=",,,"
    )
    data = load(table, adjust=["age"])
    assert data.X.columns.tolist() == ["ID1"]
    assert data.dropped_features == {
        "patient_id": "an ID",
        "y": "the outcome",
        "age": "adjusted for",
        "sex": "text",
        "e": "no values",
    }
    assert (data.adjust.age.tolist(), data.sheet.sex.tolist()) == ([5, 9, 6, 7], list("fmmf"))


def test_a_copy_of_the_outcome_is_set_aside_but_a_gene_of_a_like_name_is_not():
    assert load(sheet_of(Y="0.1,0.2,0.3,0.4", a="1,2,4,3"), SHEET).X.columns.tolist() == ["a"]
    assert load(sheet_of(Y="9,7,8,6", a="1,2,4,3"), SHEET).X.columns.tolist() == ["Y", "a"]


def test_one_file_needs_no_ids_and_loses_no_first_feature():
    data = load("a,b,y\n3,1,1\n9,2,2\n4,3,3\n")
    assert data.X.columns.tolist() == ["a", "b"]
    assert data.X.index.tolist() == ["line 2", "line 3", "line 4"]
    counting = load("a,b,y\n1,1,1\n2,5,2\n3,3,3\n")
    assert (counting.X.columns.tolist(), "--id" in counting.notes[0]) == (["a", "b"], True)


def test_a_last_sample_of_the_class_average_is_no_row_of_totals():
    assert load("y,a\naverage,1\ngood,2\ngood,5\naverage,4\n").X.a.tolist() == [1, 2, 5, 4]


def test_a_constant_outcome_is_refused():
    with pytest.raises(InputError, match="'y' has the same value for every sample"):
        load(MATRIX, sheet_of(y="1,1,1,NA"))


@pytest.mark.parametrize(("cells", "y"), [("1,2,3,4", [1, 2, 3, 4]), ("u,v,u,v", list("uvuv"))])
def test_the_outcome_can_be_a_row(cells, y):
    data = load(f"gene,s1,s2,s3,s4\na,1.5,2.25,-3,4\ny,{cells}\nb,10,2000,30,40.5\n")
    assert (data.X.to_numpy().tolist(), data.y.tolist()) == (VALUES, y)


@pytest.mark.parametrize(
    ("status", "options", "coding"),
    [
        ("1,0,1,1", {}, "1 = event; 0 = censored"),
        ("1.0,0,1,1", {}, "1.0 = event; 0 = censored"),
        ("2,1,2,2", {}, "2 = event; 1 = censored"),
        ("TRUE,FALSE,TRUE,True", {}, "TRUE = event; FALSE = censored"),
        ("yes,no,Yes,YES", {}, "yes = event; no = censored"),
        ("Dead,Alive,deceased,Dead", {}, "Dead, deceased = event; Alive = censored"),
        ("0,1,0,0", {"event_value": ["0"]}, "0 = event; 1 = censored"),
        ("1,2,1,1", {"censored_value": ["2"]}, "1 = event; 2 = censored"),
        (
            "DOD,NED,DOC,DOD",
            {"event_value": ["dod", "doc"], "censored_value": ["NED"]},
            "DOC, DOD = event; NED = censored",
        ),
    ],
)
def test_status_codings(status, options, coding):
    data = survival(status, **options)
    assert (data.event.tolist(), data.event_coding) == ([True, False, True, True], coding)


@pytest.mark.parametrize(
    ("status", "options", "message"),
    [
        ("0,1,2,1", {}, "status '2' of sample 's3'.*--event-value"),
        ("DOD,NED,DOD,DOD", {}, "status 'DOD' of sample 's1'"),
        ("DOD,NED,unsure,DOD", {"event_value": ["DOD"]}, "is not understood"),
        ("1,0,1,1", {"event_value": ["dead"]}, "never has the --event-value 'dead'"),
        ("yes,no,no,no", {"name": "alive"}, "suggests that it marks censoring"),
        ("1,0,1,1", {"name": "censored"}, "suggests that it marks censoring"),
        ("1,0,1,1", {"name": "OS_censor"}, "suggests that it marks censoring"),
    ],
)
def test_a_status_is_never_guessed(status, options, message):
    with pytest.raises(InputError, match=message):
        survival(status, **options)


@pytest.mark.parametrize(
    "cells", ["1,2,about 3,4", "1 kg,2 kg,3 kg,4 kg", "1,2,inf,4", "1.5,2.5,<1,<2"]
)
def test_a_flawed_numeric_response_does_not_become_classes(cells):
    with pytest.raises(InputError, match="for sample 's"):
        load(MATRIX, sheet_of(y=cells))


def test_class_labels_ignore_case_and_may_look_like_missing_numbers():
    assert load(MATRIX, sheet_of(y="None,Drug,Drug,DRUG")).y.tolist() == ["None", *["Drug"] * 3]
    assert load(MATRIX, sheet_of(y="+,-,-,-")).y.tolist() == list("+---")
    assert load(MATRIX, sheet_of(y="None,None,Drug,None")).y.tolist()[1:3] == ["None", "Drug"]
    assert load(MATRIX, sheet_of(y="1,2,2b,1"), outcome="classes").y.tolist()[2] == "2b"


def test_a_misspelt_column_gets_a_suggestion():
    with pytest.raises(InputError, match=r"no column 'weigth' \(--response\).*'weight'"):
        load(MATRIX, sheet_of(weight="1,2,3,4"), response="weigth")


def test_the_status_codes_are_judged_on_the_whole_sheet():
    options = {"response": None, "time": "t", "event": "status"}
    data = load(MATRIX, sheet_of(t="1,2,3,4", status="1,1,1,1") + "\ns9,5,2", **options)
    assert (data.event.any(), data.event_coding) == (False, "1 = censored")
    with pytest.raises(InputError, match="holds '0', '1', '2'"):
        load(MATRIX, sheet_of(t="1,2,3,4", status="1,2,1,2") + "\ns9,5,0", **options)


def test_no_repeated_copy_of_the_outcome_is_a_feature():
    matrix = "id,y,y,y\ns1,0.1,7,0.1\ns2,0.2,5,0.2\ns3,0.3,6,0.3\ns4,0.4,9,0.4\n"
    assert load(matrix, SHEET).X.columns.tolist() == ["y [2]"]
