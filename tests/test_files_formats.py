"""Workbooks, Parquet, .npy and .h5ad."""

import datetime
import io
import sys
import tracemalloc
from pathlib import Path

import anndata
import numpy as np
import openpyxl
import pandas as pd
import pytest
from commands import IDS, MATRIX, SHEET, VALUES, cohort, scores, succeed, write
from scipy import sparse

from surescreen.files import parquet
from surescreen.files.dataset import load_dataset
from surescreen.files.options import InputError

pytestmark = pytest.mark.usefixtures("in_tmp_path")

FRAME = pd.read_csv(io.StringIO(MATRIX), index_col=0)
CELLS = [["id", "a", "b"], *([name, *row] for name, row in zip(IDS, VALUES, strict=True))]


def load(path, **options):
    return load_dataset(path, write("o.csv", SHEET), response="y", **options)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("x.xlsx")
    return "x.xlsx"


def test_every_format_either_way_round_gives_the_same_scores(monkeypatch):
    X, sheet = cohort()
    sheet.iloc[3:].to_csv("o.csv")
    screen = "screen {} --outcomes o.csv --time time --event status --out out"
    succeed(screen.format("x.csv"))
    expected = scores()
    write("ids.txt", "\n".join(X.index))
    write("names.txt", "\n".join(X.columns))
    files = ["x.h5ad"]
    obs, var = pd.DataFrame(index=X.index), pd.DataFrame(index=X.columns)
    anndata.AnnData(sparse.csr_matrix(X), obs, var).write_h5ad("x.h5ad")
    for name, frame in (("wide", X), ("tall", X.T)):
        frame.to_csv(f"{name}.TSV.GZ", sep="\t", compression="gzip")
        frame.to_excel(f"{name}.xlsx")
        frame.to_parquet(f"{name}.parquet", row_group_size=7)
        np.save(f"{name}.npy", frame.to_numpy())
        files += [f"{name}.{end}" for end in ("TSV.GZ", "xlsx", "parquet")]
        files.append(f"{name}.npy --samples ids.txt --feature-names names.txt")
    for file in [*files, "stream", "wide.parquet", "tall.parquet"]:
        if file == "stream":
            monkeypatch.setattr(parquet, "IN_MEMORY_BYTES", 0)
            continue
        succeed(screen.format(file))
        assert scores() == expected, file


def test_a_workbook_with_notes_a_title_and_numbers_typed_as_text():
    cells = [[None, *row] for row in CELLS]
    cells[1][2] = "1,5"
    data = load(workbook(Notes=[["Read me", "first"]], Data=[["Our genes"], [], *cells]))
    assert data.X.to_numpy().tolist() == VALUES
    assert "read the sheet 'Data'" in " ".join(data.notes)


@pytest.mark.parametrize("suffix", ["xls", "xlsb", "ods"])
def test_other_workbooks(suffix):
    # Each holds MATRIX under a title, and SHEET; xlwt, pyxlsbwriter and odfpy wrote them.
    book = Path(__file__).parent / f"workbooks/book.{suffix}"
    data = load_dataset(book, book, response="y", sheet="Genes")
    assert (data.X.to_numpy().tolist(), data.y.tolist()) == (VALUES, [0.1, 0.2, 0.3, 0.4])
    with pytest.raises(InputError, match=r"as a workbook.*rename it to \.txt"):
        load(write(f"x.{suffix}", MATRIX))


def test_two_worksheets_that_could_be_meant_need_the_flag():
    doubled = [CELLS[0], *([name, 2 * a, b] for name, a, b in CELLS[1:])]
    with pytest.raises(InputError, match="'Raw', 'Scaled'; choose with --sheet"):
        load(workbook(Raw=CELLS, Scaled=doubled))
    assert load("x.xlsx", sheet="scaled").X.a.tolist() == [3, 4.5, -6, 8]


def test_one_workbook_can_hold_both_tables_with_numeric_ids():
    matrix = [["id", "a"], [101, 1.5], [102, 2.5], [103, 0]]
    workbook(Genes=matrix, Patients=[["id", "y"], ["103", 3], ["102", 2], ["101", 1]])
    data = load_dataset("x.xlsx", "x.xlsx", response="y", sheet="Genes")
    assert (data.X.index.tolist(), data.y.tolist()) == (["101", "102", "103"], [1, 2, 3])


def test_what_excel_does_to_cells_is_named():
    with pytest.raises(InputError, match="sample 's4', 'a' has '#DIV/0!'"):
        load(workbook(Data=[*CELLS[:4], ["s4", "#DIV/0!", 1]]))
    data = load(workbook(Data=[["id", "a", datetime.date(2024, 9, 2)], *CELLS[1:]]))
    assert "some names are dates ('2024-09-02" in data.notes[0]


def test_text_in_parquet_is_named():
    FRAME.assign(site=list("uvuv")).to_parquet("x.parquet")
    assert load("x.parquet").dropped_features == {"site": "text"}
    FRAME.assign(c=["1", "2", "low", "4"]).to_parquet("x.parquet")
    with pytest.raises(InputError, match="sample 's3', 'c' has 'low'"):
        load("x.parquet")


def test_consecutive_ids_that_pandas_stored_as_a_range():
    FRAME.set_axis(pd.RangeIndex(101, 105, name="patient")).to_parquet("x.parquet")
    data = load_dataset("x.parquet", write("o.csv", SHEET.replace("s", "10")), response="y")
    assert (data.X.to_numpy().tolist(), data.y.tolist()) == (VALUES, [0.1, 0.2, 0.3, 0.4])


@pytest.mark.parametrize("name", ["x.npy", "x.parquet", "x.h5ad"])
def test_a_streamed_matrix_has_missing_codes_and_empty_columns_too(name, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "IN_MEMORY_BYTES", 0)
    frame = FRAME.replace(10, -99.9).assign(c=np.nan).astype("float32")
    frame.to_parquet("x.parquet")
    np.save("x.npy", frame.to_numpy())
    anndata.AnnData(sparse.csr_matrix(frame), frame[[]]).write_h5ad("x.h5ad")
    options = {"samples": tmp_path / write("ids.txt", "\n".join(IDS))} if "npy" in name else {}
    data = load(name, na=["-99.9"], **options)
    np.testing.assert_array_equal(data.X, FRAME.replace(10, np.nan))
    assert list(data.dropped_features.values()) == ["no values"]


def test_a_damaged_or_empty_file_is_named():
    pd.DataFrame().to_parquet("x.parquet")
    with pytest.raises(InputError, match=r"x\.parquet is empty"):
        load_dataset("x.parquet", response="y")
    np.save("x.npy", FRAME.to_numpy())
    for name, content in (("x.parquet", FRAME.to_parquet()), ("x.npy", Path("x.npy").read_bytes())):
        with pytest.raises(InputError, match=f"^{name} "):
            load(write(name, content[:12] + bytes(16) + content[28:]))


def test_npy_needs_sample_ids_that_fit_one_side(tmp_path):
    ids = tmp_path / write("ids.txt", "\n".join(IDS))
    for values, options, message in (
        (np.ones((4, 2)), {}, "never joined by position.*--samples"),
        (np.ones((5, 2)), {"samples": ids}, r"is 5 x 2, but ids\.txt lists 4"),
        (np.ones((4, 4)), {"samples": ids}, "--features-in"),
        (np.ones((4, 2)), {"samples": ids, "feature_names": ids}, "has 2 features"),
        (np.ones(4), {"samples": ids}, "must hold a matrix"),
        (np.ones((4, 2), object), {"samples": ids}, "array of numbers"),
    ):
        np.save("x.npy", values)
        with pytest.raises(InputError, match=message):
            load("x.npy", **options)


@pytest.mark.parametrize("name", ["x.npy", "x.parquet"])
def test_a_large_matrix_is_not_read_into_memory(name, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "IN_MEMORY_BYTES", 10**6)
    ids = [f"s{k}" for k in range(500)]
    values = np.random.default_rng(0).random((10_000, 500))
    write("o.csv", "id,y\n" + "".join(f"{each},{k}\n" for k, each in enumerate(ids[1:])))
    options = {"samples": tmp_path / write("ids.txt", "\n".join(ids))} if "npy" in name else {}
    if options:
        np.save(name, values)
    else:
        pd.DataFrame(values, [f"g{k}" for k in range(10_000)], ids).to_parquet(name)
    tracemalloc.start()
    data = load_dataset(name, "o.csv", response="y", **options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < values.nbytes / 4
    assert (data.X[:, 9000:9003] == values[9000:9003, 1:].T).all()


def test_h5ad_supplies_its_outcome_and_layers(monkeypatch):
    obs = pd.DataFrame({"y": pd.Categorical(["u", "v", None, "u"])}, IDS)
    layers = {"counts": sparse.csr_matrix(2 * FRAME)}
    anndata.AnnData(FRAME.to_numpy(), obs, layers=layers).write_h5ad("x.h5ad")
    data = load_dataset("x.h5ad", response="y", layer="counts")
    assert (data.y.tolist(), data.dropped_samples) == (list("uvu"), {"s3": "no value of y"})
    assert data.X[:, 0:1].ravel().tolist() == [3, 4.5, 8]
    monkeypatch.setitem(sys.modules, "anndata", None)
    with pytest.raises(InputError, match="pip install anndata"):
        load_dataset("x.h5ad", response="y")


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "npy", "h5ad", "csv.gz", "rds"])
def test_a_file_that_is_not_what_its_name_says_is_refused(suffix):
    with pytest.raises(InputError, match=rf"^x\.{suffix} "):
        load(write(f"x.{suffix}", MATRIX))
