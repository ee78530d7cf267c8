"""Text files as people and programs really write them."""

import gzip

import pyarrow as pa
import pytest
from commands import IDS, MATRIX, SHEET, VALUES, write

from surescreen.files import delimited
from surescreen.files.dataset import load_dataset
from surescreen.files.options import InputError

pytestmark = pytest.mark.usefixtures("in_tmp_path")

SEMICOLONS = MATRIX.replace(",", ";")
HEADER, *ROWS = MATRIX.splitlines(keepends=True)
BODY = "".join(ROWS)
SAME = {
    "tabs": MATRIX.replace(",", "\t"),
    "pipes": MATRIX.replace(",", "|"),
    "aligned with spaces": MATRIX.replace(",", "   "),
    "semicolons": SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ","),
    "thousands points": SEMICOLONS.replace(".", ",").replace("2000", "2.000"),
    "thousands spaces": SEMICOLONS.replace(".", ",").replace("2000", "2\u202f000"),
    "thousands commas": MATRIX.replace("2000", '"2,000"'),
    "quoted decimal commas": 'id,a,b\ns1,"1,5",10\ns2,"2,25",2000\ns3,-3,30\ns4,4,"40,5"\n',
    "write.table, dec=','": '"a" "b"\n"s1" 1,5 10\n"s2" 2,25 2000\n"s3" -3 30\n"s4" 4 40,5\n',
    "typographic minus": MATRIX.replace("-", "−"),
    "exponent and sign": MATRIX.replace("2000", "+2E3"),
    "byte-order mark": "\ufeff" + MATRIX,
    "UTF-16": MATRIX.replace(",", "\t").encode("utf-16"),
    "Windows line ends": MATRIX.replace("\n", "\r\n"),
    "old Mac line ends": MATRIX.replace("\n", "\r"),
    "spaces around values": MATRIX.replace(",", " , "),
    "all quoted": "".join(f'"{line}"\n'.replace(",", '","') for line in MATRIX.splitlines()),
    "title": "Expression of two genes\n\n" + MATRIX,
    "padded title": "Expression,,\n,,\n" + MATRIX,
    "export details": "Exported:,2024-05-01\nBy:,the lab\n" + MATRIX,
    "comments": "# made by a script, version 2, today\n" + MATRIX + "# end\n",
    "a comment among the rows": HEADER + ROWS[0] + "# second batch\n" + "".join(ROWS[1:]),
    "comments with commas": HEADER + ROWS[0] + "# batch 2, May\n" + "".join(ROWS[1:]) + "# a, b\n",
    "a padded comment": HEADER + ROWS[0] + "# second batch,,\n" + "".join(ROWS[1:]),
    "a colon in the header": MATRIX.replace("id", "Sample:"),
    "a footnote with a comma": MATRIX + "\nSource: Smith, 2020\n",
    "group names": "Sample,Genes,Genes\n" + MATRIX,
    "header as a comment": "#" + MATRIX,
    "Excel's separator line": "sep=;\n" + SEMICOLONS,
    "empty rows": HEADER + ROWS[0] + "\n,,\n  \n" + "".join(ROWS[1:]) + ",,\n\n",
    "empty last column": MATRIX.replace("\n", ",\n"),
    "separator after each row": HEADER + BODY.replace("\n", ",\n"),
    "totals": MATRIX + "Total,4.75,2080.5\n",
    "footnote": MATRIX + "\nSource: our lab\n",
    "header again": HEADER + ROWS[0] + HEADER + "".join(ROWS[1:]),
    "unnamed IDs": MATRIX.removeprefix("id"),
    "IDs last": "a,b,id\n1.5,10,s1\n2.25,2000,s2\n-3,30,s3\n4,40.5,s4\n",
    "R's row numbers": "," + HEADER + "".join(f"{k},{row}" for k, row in enumerate(ROWS, 1)),
    "features in rows": "gene,s1,s2,s3,s4\na,1.5,2.25,-3,4\nb,10,2000,30,40.5\n",
    "GCT": "#1.2\n2\t4\nName\tDescription\ts1\ts2\ts3\ts4\n"
    "a\tna\t1.5\t2.25\t-3\t4\nb\tan enzyme\t10\t2000\t30\t40.5\n",
    "remarks": 'id,a,note,b\ns1,1.5,"two\nlines, ""quoted""",10\n'
    's2,2.25,a 5" disk,2000\ns3,-3,,30\ns4,4,ok,40.5\n',
    "trimmed remarks": "id,a,b,note\ns1,1.5,10,late\n" + "".join(ROWS[1:]),
}


def load(matrix, sheet=SHEET, name="x.csv", **options):
    return load_dataset(write(name, matrix), write("o.csv", sheet), response="y", **options)


@pytest.mark.parametrize("form", SAME)
def test_a_matrix_reads_the_same_however_it_was_saved(form):
    data = load(SAME[form])
    assert data.X.to_numpy().tolist() == VALUES
    assert (data.X.index.tolist(), data.X.columns.tolist()) == (IDS, ["a", "b"])
    assert data.y.tolist() == [0.1, 0.2, 0.3, 0.4]
    assert not data.dropped_samples


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET.replace(",", ";").replace(".", ","),
        SHEET.replace("id,y", " ID , Y "),
        SHEET.upper(),
        "Exported:,today\nOwner:,me\n\n" + SHEET,
        "y,id\n0.4,s4\n0.3,s3\n0.2,s2\n0.1,s1\n",
        "id,y,note\ns4,0.4,a;b\ns3,0.3,c;d\ns2,0.2,e;f\ns1,0.1,g;h\n",
        ",patient,y\n1,s4,0.4\n2,s3,0.3\n3,s2,0.2\n4,s1,0.1\n",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(sheet):
    assert load(MATRIX, sheet).y.tolist() == [0.1, 0.2, 0.3, 0.4]


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        (MATRIX.replace("30", "<LOD"), r"sample 's3', 'b' has '<LOD'.*--na"),
        (MATRIX.replace("30", "3²"), "'3²', which is not a number"),
        (MATRIX.replace("30", '"30,5"'), "'30,5', but the file was read with a decimal point"),
        ("id\ta\ns1\t1,234\ns2\t2,345\ns3\t3,456\ns4\t4,567\n", "decimals or thousands.*--decimal"),
        ("id;a\ns1;1.234\ns2;987\ns3;3.456\ns4;45\n", "decimals or thousands.*--decimal"),
        (MATRIX.replace("2.25", "2,25"), "line 3 has 4 fields, but the header has 3"),
        (MATRIX.replace(",40.5\n", ""), "line 5 has 2 fields, but the header has 3"),
        (MATRIX.replace("s2", '"s2'), "line 3 has a quote that is not closed"),
        (MATRIX.replace("s2", "s1"), "repeats the sample ID 's1'"),
        ("gene,s1,s2,s2,s4\na,1,2,3,4\n", "repeats the sample ID 's2'"),
        (MATRIX.replace("s", "t"), "no sample ID is in both files.*'s4'.*'t1'"),
        (MATRIX.replace("a", "é").encode("cp1252"), "line 1.*--encoding windows-1252"),
        ("id,b\n" + BODY, "line 2 has 3 fields, but the header has 2"),
        (BODY, "has no header"),
        (HEADER, "no rows of data"),
        ("", "is empty"),
        (" \n\n", "is empty"),
        ("id\ns1\ns2\n", "only one column"),
        ("id,a\ns1,x\ns2,y\ns3,z\ns4,w\n", "no numeric features"),
    ],
)
def test_what_cannot_be_read_safely_is_refused_with_its_cause(matrix, message):
    with pytest.raises(InputError, match=message):
        load(matrix)


def test_flags_settle_what_the_file_leaves_open():
    doubtful = "id\ta\ns1\t1,234\ns2\t2,345\ns3\t3,456\ns4\t4,567\n"
    sheet = "id,y\ns1,1\ns2,2\ns3,3\ns4,4\n"
    assert load(doubtful, sheet, decimal="comma").X.iloc[0, 0] == 1.234
    assert load(doubtful, sheet, decimal="point").X.iloc[0, 0] == 1234
    assert "é" in load(MATRIX.replace("a", "é").encode("cp1252"), encoding="windows-1252").X
    assert load(MATRIX.replace(",", ":"), separator=":").X.to_numpy().tolist() == VALUES
    for word in ("<LOD", "-999"):
        absent = load(MATRIX.replace("30", word), na=[word]).X.b.isna()
        assert absent.tolist() == [False, False, True, False]
    assert load(MATRIX.replace("30", "<LOD"), exclude=["b"]).dropped_features == {"b": "excluded"}


def test_a_missing_code_is_a_number_however_it_is_written():
    sheet = SHEET.replace("0.4", "-999.00")
    data = load(MATRIX.replace("30", "-999.0"), sheet, na=["-999"])
    assert (data.X.b.isna().tolist(), list(data.dropped_samples)) == ([0, 0, 1], ["s4"])
    assert load(MATRIX, sheet, na=["-999"], outcome="classes").y.tolist() == ["0.1", "0.2", "0.3"]


def test_the_nan_that_c_prints_is_missing_beside_other_spellings():
    data = load(MATRIX.replace("30", "-nan").replace("10", "null"))
    assert data.X.b.isna().tolist() == [True, False, True, False]


def test_a_sheet_of_labels_whose_header_starts_like_a_comment():
    sheet = "#SampleID\ty\ns1\tu\ns2\tv\ns3\tu\ns4\tv\n"
    assert load(MATRIX, sheet).y.tolist() == list("uvuv")
    assert load(MATRIX, "#Sample\tY\n#STRING\tSTRING\n" + sheet[1:]).dropped_samples == {}


@pytest.mark.parametrize(("suffix", "codec"), [("bz2", "bz2"), ("zst", "zstd")])
def test_other_compressions_in_several_parts_and_cut_short(suffix, codec):
    packed = b""
    for part in (HEADER, BODY):
        sink = pa.BufferOutputStream()
        with pa.CompressedOutputStream(sink, codec) as stream:
            stream.write(part.encode())
        packed += sink.getvalue().to_pybytes()
    assert load(packed, name=f"x.csv.{suffix}").X.to_numpy().tolist() == VALUES
    with pytest.raises(InputError, match=rf"x\.csv\.{suffix} cannot be read: Truncated"):
        load(packed[:-6], name=f"x.csv.{suffix}")


def test_the_decimal_flag_yields_to_a_file_that_leaves_no_doubt():
    data = load(
        "id;a\ns1;1,234\ns2;2,345\ns3;3,456\n", SHEET.replace("0.3", "1.125"), decimal="comma"
    )
    assert (data.X.a.tolist(), data.y.tolist()) == ([1.234, 2.345, 3.456], [0.1, 0.2, 1.125])


def test_a_very_wide_quoted_header():
    names = [f"gene {k}|{k}" for k in range(12_000)]
    header = ",".join(f'"{name}"' for name in ["", *names])
    body = "".join(f'\n"{name}"' + f",{k}" * len(names) for k, name in enumerate(IDS))
    assert load(header + body).X.columns.tolist() == names


def test_a_sheet_of_labels_from_write_table():
    sheet = '"y"\n"s1" "u"\n"s2" "v"\n"s3" "u"\n"s4" "v"\n'
    assert load(MATRIX, sheet).y.tolist() == list("uvuv")


def test_numbers_are_read_to_the_last_bit():
    hard = ["0.1234567890123456789", "2.2250738585072014e-308", "9007199254740993", "1e23"]
    matrix = "id,a\n" + "".join(f"{name},{cell}\n" for name, cell in zip(IDS, hard, strict=True))
    assert load(matrix).X.a.tolist() == [float(cell) for cell in hard]


def test_names_stay_as_written():
    names = ["NA", "007", "1e5", "TRUE", "a,b", "nan", "x.1"]
    matrix = "gene,s1,s2,s3,s4\n" + "".join(f'"{name}",1,2,3,4\n' for name in names)
    assert load(matrix).X.columns.tolist() == names
    ids = ["007", "07", "NA", "1e3"]
    table = "id,y,a\n" + "".join(f"{name},{k},{k}\n" for k, name in enumerate(ids))
    assert load_dataset(write("t.csv", table), response="y").X.index.tolist() == ids


GEO = (
    '!Series_title\t"A study"\n'
    '!Series_summary\t"One line\rand another, with a lone "" quote"\n'
    "\n"
    '!Sample_geo_accession\t"s1"\t"s2"\t"s3"\t"s4"\n'
    '!Sample_characteristics_ch1\t"dose: 1"\t"dose: 2"\t"sex: F"\t"dose: 4"\n'
    '!Sample_characteristics_ch1\t"sex: F"\t"sex: M"\t"dose: 3"\t""\n'
    "!series_matrix_table_begin\n"
    '"ID_REF"\t"s1"\t"s2"\t"s3"\t"s4"\n'
    '"1007_s_at"\t1.5\t2.25\t-3\t4\n'
    '"1053_at"\t10\t2000\t30\t40.5\n'
    "!series_matrix_table_end\n"
)


def test_a_geo_series_matrix_loses_no_feature():
    data = load(gzip.compress(GEO.encode()), name="GSE1_series_matrix.txt.gz")
    assert data.X.columns.tolist() == ["1007_s_at", "1053_at"]
    assert (data.X.to_numpy().tolist(), data.features_in) == (VALUES, "rows")


def test_a_geo_series_matrix_can_supply_its_own_outcome():
    assert load_dataset(write("g.txt", GEO), response="dose").y.tolist() == [1, 2, 3, 4]


def test_a_download_that_was_cut_short_is_refused():
    with pytest.raises(InputError, match="cut short"):
        load(GEO.partition('"1053_at"')[0])
    with pytest.raises(InputError, match=r"x\.csv\.gz cannot be read"):
        load(gzip.compress(MATRIX.encode())[:-12], name="x.csv.gz")


CLINICAL = (
    "#Patient Identifier\tOverall Survival Status\tOverall Survival (Months)\n"
    "#Identifier of a patient.\tOverall patient survival status.\tMonths since diagnosis.\n"
    "#STRING\tSTRING\tNUMBER\n"
    "#1\t1\t1\n"
    "PATIENT_ID\tOS_STATUS\tOS_MONTHS\n"
    "s1\t1:DECEASED\t5.5\ns2\t0:LIVING\t20\ns3\t0:LIVING\t[Not Available]\ns4\t1:DECEASED\t7\n"
)


def test_a_cbioportal_clinical_file():
    outcome = {"time": "OS_MONTHS", "event": "OS_STATUS"}
    data = load_dataset(write("x.csv", MATRIX), write("o.txt", CLINICAL), **outcome)
    assert (data.y.tolist(), data.event.tolist()) == ([5.5, 20, 7], [True, False, True])
    assert data.dropped_samples == {"s3": "no value of OS_MONTHS"}
    assert data.event_coding == "1:DECEASED = event; 0:LIVING = censored"
    write("o.txt", CLINICAL.replace("s2\t0:LIVING", "s2\tUNKNOWN"))
    with pytest.raises(InputError, match="status 'UNKNOWN' of sample 's2'"):
        load_dataset("x.csv", "o.txt", **outcome)


def test_a_cbioportal_expression_file_keeps_every_row():
    data = load(
        "Hugo_Symbol\tEntrez_Gene_Id\ts1\ts2\ts3\ts4\n"
        "TTL\t150465\t1\t2\t3\t4\nTTL\t646982\t5\t6\t7\t8\n\t100130426\t9\t8\t7\t6\nTP53\t7157\t1\t0\t0\t1\n"
    )
    assert data.X.columns.tolist() == ["TTL [150465]", "TTL [646982]", "[100130426]", "TP53"]
    assert data.X.loc["s1"].tolist() == [1, 5, 9, 1]
    assert (list(data.dropped_features), data.dropped_samples) == (["Entrez_Gene_Id"], {})


@pytest.mark.parametrize("separator", [" ", "\t", ","])
def test_write_table_shifts_nothing(separator):
    data = load("s1 s2 s3\ng1 1 2 5\ng2 3 4 6\n".replace(" ", separator))
    assert data.X.to_dict("index") == {
        "s1": {"g1": 1, "g2": 3},
        "s2": {"g1": 2, "g2": 4},
        "s3": {"g1": 5, "g2": 6},
    }


@pytest.mark.parametrize("name", ["x.csv", "x.csv.gz"])
def test_text_past_the_limit_is_refused_even_if_compressed(name, monkeypatch):
    monkeypatch.setattr(delimited, "MAX_TEXT_BYTES", 1000)
    text = (MATRIX + "\n" * 5000).encode()
    with pytest.raises(InputError, match="save it as Parquet"):
        load(gzip.compress(text) if name.endswith("gz") else text, name=name)
