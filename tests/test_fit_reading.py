import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from conformance.errors import CannotJudgeError
from conformance.own_data.reading import read_data
from conformance.own_data.reading.model import MOST_BYTES, MOST_ROWS, Reading, UnreadableError
from conformance.own_data.reading.table import read_table

VALUES = [[0.1, 1234.5], [-2.25, 7.0], [3.5, 0.3]]
BODY = "0.1,1234.5\n-2.25,7\n3.5,0.3\n"
CLEAN = "x,y\n" + BODY
FRAME = pd.DataFrame(VALUES)


def savetxt(values, **options):
    text = io.StringIO()
    np.savetxt(text, values, **options)
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / ("data.npy" if isinstance(content, np.ndarray) else "data.csv")
        if isinstance(content, np.ndarray):
            np.save(path, content)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_data(path, Reading(**options))

    return read


SAME = {
    "clean": (CLEAN, "row 1 is the header"),
    "no header": (BODY, "no header"),
    "tabs": (CLEAN.replace(",", "\t"), "tab-separated"),
    "decimal commas": (CLEAN.replace(",", ";").replace(".", ","), "decimal commas"),
    "quoted decimal commas": ('"0,1","1234,5"\n"-2,25",7\n"3,5","0,3"', "decimal commas"),
    "BOM": (BODY.encode("utf-8-sig"), "no header"),
    "UTF-16": (BODY.encode("utf-16"), "utf-16"),
    "Windows": (("Größe,€\n" + BODY).encode("cp1252"), "windows-1252"),
    "Shift JIS": (("身長、高さ,体重\n" + BODY).encode("shift_jis"), "decoded as"),
    "CRLF": (CLEAN.replace("\n", "\r\n"), "header"),
    "CR": (CLEAN.replace("\n", "\r"), "header"),
    "blank rows": ("\n" + CLEAN.replace("7\n", "7\n,\n") + " \n", "3 blank rows: 1, 5, 7"),
    "trailing separators": (CLEAN.replace("\n", ",,\n"), "ends of rows"),
    "title": ("Survey, March, 2024\n\n" + CLEAN, "row 1 is a title"),
    "title and no header": ("My survey\n" + BODY, "row 1 is a title"),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";"), "names the delimiter"),
    "pandas index": (FRAME.to_csv(), "column 1 names the rows"),
    "R row names": ('"x","y"\n"1",0.1,1234.5\n"2",-2.25,7\n"3",3.5,0.3\n', "names the rows"),
    "savetxt": (savetxt(VALUES), "space-separated"),
    "savetxt header": (savetxt(VALUES, header="x y", fmt="%9.2f"), "title"),
    "names": ('a b,0.1,1234.5\n"c,\nd",-2.25,7\n3M,3.5,0.3\n', "column 1 names the rows"),
    "numeric id": ("x,ID,y\n0.1,17,1234.5\n-2.25,4,7\n3.5,9,0.3\n", '2 ("ID") names the rows'),
    "years": ("country,2021,2020\nA,0.1,1234.5\nB,-2.25,7\nC,3.5,0.3\n", "row 1 is the header"),
    "ids in capitals": ("CUSTOMERID,x,y\n1,0.1,1234.5\n7,-2.25,7\n9,3.5,0.3\n", "names the rows"),
    "ids in small letters": ("userid,x,y\n8,0.1,1234.5\n7,-2.25,7\n9,3.5,0.3\n", "names the rows"),
    "numbered names": ("n,x,y\nPlot 7,0.1,1234.5\nC001,-2.25,7\nQ3,3.5,0.3\n", "names the rows"),
    "categories": (
        "n,acid,y\nAverage,0.1,1234.5\nGood,-2.25,7\nAverage,3.5,0.3\n",
        "names the rows",
    ),
    "thousands": (CLEAN.replace("1234.5", '"1,234.5"'), "header"),
    "German thousands": ("0,1;1.234,5\n-2,25;7\n3,5;0,3\n", "decimal commas"),
    "French thousands": ("0,1;1\xa0234,5\n-2,25;7\n3,5;0,3\n", "decimal commas"),
    "minus sign": (CLEAN.replace("-", "\N{MINUS SIGN}"), "header"),
}


@pytest.mark.parametrize(("content", "note"), SAME.values(), ids=SAME)
def test_reads_as_the_clean_file_and_says_how(read, content, note):
    data = read(content)
    assert data.samples.tolist() == VALUES
    assert note in "\n".join(data.notes)


TOTALLED = "name,x,y\nA,1,5\nB,9,3\nC,3,3\nTotal,13,11\n"
ASKED = [
    ("1,5\n2,5\n", "row 1.*--delimiter comma", {"delimiter": "comma"}, [[1, 5], [2, 5]]),
    ("x\n1,5\n2\n", "row 2.*--decimal comma", {"decimal": ","}, [[1.5], [2]]),
    ("1 200\n3 400\n", "row 1.*--delimiter space", {"delimiter": "space"}, [[1, 200], [3, 400]]),
    ("1.200;5\n3.400;2\n", "row 1, column 1.*--decimal", {"decimal": ","}, [[1200, 5], [3400, 2]]),
    ("1.200\n17\n", "row 1, column 1.*--decimal", {"decimal": "."}, [[1.2], [17]]),
    ("1.5\t1,234\n2\t3\n", "row 1, column 2.*--decimal", {"decimal": "."}, [[1.5, 1234], [2, 3]]),
    (FRAME.to_csv(index=False), "row 1.*--header", {"header": True}, VALUES),
    ("0,1,2\n5,3,1\n", "row 1.*--no-header", {"header": False}, [[0, 1, 2], [5, 3, 1]]),
    ("0\n1.5\n2.5\n", "row 1.*--header", {"header": True}, [[1.5], [2.5]]),
    ("a,2019,2020\nb,1999,7\nc,3,4\n", "row 1.*--header", {"header": True}, [[1999, 7], [3, 4]]),
    (
        "age,30,20,10\na,1,7,2\nb,33,4,9\n",
        "row 1.*--header",
        {"header": True},
        [[1, 7, 2], [33, 4, 9]],
    ),
    (
        "410,400\n" + BODY.replace("1234", "1"),
        "row 1.*--header",
        {"header": True},
        [[0.1, 1.5], *VALUES[1:]],
    ),
    (
        "zip,803,101\na,1,7\nb,3,4\nc,2,2\n",
        "row 1.*--header",
        {"header": True},
        [[1, 7], [3, 4], [2, 2]],
    ),
    *(
        (
            f'n,p,q\nA,"{price}",1\nB,"{price}",7\n',
            f'column 2.*unit "{unit}"',
            {"ignore": ("2",)},
            [[1], [7]],
        )
        for price, unit in [
            ("CHF 1,200.50", "CHF"),
            ("USD 700", "USD"),
            ("EUR12", "EUR"),
            ("Rs. 50", "Rs."),
            ("12 zł", "zł"),
        ]
    ),
    ("SHOPID,x\n17,1\n4,5\n", "column 1.*--ignore 1", {"ignore": ("1",)}, [[1], [5]]),
    ("paid,x\n17,1\n4,5\n", "column 1.*--columns 1-2", {"columns": ("1-2",)}, [[17, 1], [4, 5]]),
    (TOTALLED + "Source: me,,\n", "row 5.*--rows 1-4", {"rows": "1-4"}, [[1, 5], [9, 3], [3, 3]]),
    (
        TOTALLED + "Source: me\n",
        "row 5.*--rows 1-5",
        {"rows": "1-5"},
        [[1, 5], [9, 3], [3, 3], [13, 11]],
    ),
    (
        TOTALLED.replace("Total", "All"),
        "row 5.*sum.*--rows 1-4",
        {"rows": "1-4"},
        [[1, 5], [9, 3], [3, 3]],
    ),
    ("about 3\n1\n5\n", "row 1.*--header", {"header": True}, [[1], [5]]),
    ("1.O,2\n" + BODY, "row 1, column 1.*--rows 2-", {"rows": "2-"}, VALUES),
    ("O.5\n1\n5\n", "row 1, column 1.*--rows 2-", {"rows": "2-"}, [[1], [5]]),
    ("x\nabc\n1\n5\n", "row 2, column 1.*--rows 3-", {"rows": "3-"}, [[1], [5]]),
    ("1,.5\n2,7\n3,4\n", "column 1 counts.*--ignore 1", {"ignore": ("1",)}, [[0.5], [7], [4]]),
    ("1,.5\n2,7\n3,4\n", "--columns 1-2", {"columns": ("1-2",)}, [[1, 0.5], [2, 7], [3, 4]]),
    ("id,x\n4,1\n4,5\n", "column 1.*--ignore 1", {"id_column": "id"}, [[1], [5]]),
    ("x,y\n1,5 kg\n3,6 kg\n", "row 2, column 2.*--ignore 2", {"ignore": ("y",)}, [[1], [3]]),
    ("x,y\n1,True\n3,False\n", "row 2, column 2.*--ignore 2", {"columns": ("x",)}, [[1], [3]]),
    (CLEAN + "4,NA\n", "row 5, column 2.*--drop-incomplete", {"drop_incomplete": True}, VALUES),
    ('x\n""\n1\n5\n', "row 2, column 1.*--drop-incomplete", {"drop_incomplete": True}, [[1], [5]]),
    ("a,1\nb,5\nTotal,6\n", "row 3.*--rows 1-2", {"rows": "1-2"}, [[1], [5]]),
    (CLEAN + "1,2,3\n", "row 5.*3 cells.*--rows 1-4", {"rows": "1-4"}, VALUES),
    (BODY.encode("utf-16-le"), "--encoding", {"encoding": "utf-16-le"}, VALUES),
    (np.array([[1, np.nan], [3, 4]]), "row 1, column 2", {"ignore": ("2",)}, [[1], [3]]),
]


@pytest.mark.parametrize(("content", "message", "options", "values"), ASKED)
def test_names_the_place_and_an_option_settles_it(read, content, message, options, values):
    with pytest.raises(CannotJudgeError, match=message):
        read(content)
    assert read(content, **options).samples.tolist() == values


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("x,y\n", "no numbers"),
        ("x,y\n1,2\n3\n4\n5\n", "row 3.* has 1 cell"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "row 1 names 2 columns"),
        (CLEAN + "1_0,2\n", 'row 5, column 1 .*"1_0"'),
        (CLEAN + "1e999,2\n", "row 5.*too large"),
        (CLEAN + '"1,2\n', "row 5 is not valid CSV"),
        ("1.5;2.5\n3,5;4.5\n", "row 2, column 1.*decimal mark"),
        pytest.param("7\n" * (MOST_ROWS + 1), "limit of 100,000 rows", id="rows"),
        pytest.param("1," * 20_000_000, "limit of 1,000,000 columns", id="one line"),
        pytest.param("\n" * 50_000_000, "limit of 100,000 rows", id="blank lines"),
        ("n,x\na,1\nSubtotal,1\n" + "b,2\n" * 9, "row 3.*delete it"),
        (np.array([{}, {}]), "not a .npy array of numbers"),
        (np.zeros((2, 2, 2)), "shape"),
        (np.array([1j, 2]), "complex"),
    ],
)
def test_refuses(read, content, message):
    with pytest.raises(CannotJudgeError, match=message):
        read(content)


def test_refuses_a_huge_file_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(CannotJudgeError, match="256 MiB"):
        read_data(tmp_path / "huge.csv", Reading())


def test_dropped_rows_are_listed_and_the_rest_keep_their_places(read):
    data = read("n,x\na,1\nb,\n\nc,3\n", drop_incomplete=True)
    assert (data.lines, data.names) == ([2, 5], ["a", "c"])
    assert "left out 1 incomplete row: 3" in data.notes


@pytest.mark.parametrize("dtype", ["<f4", ">f8", "i2", "?"])
def test_npy_of_any_real_type_and_order(read, dtype):
    values = np.asfortranarray(np.array(VALUES).astype(dtype))
    assert read(values).samples.tolist() == values.tolist()
    assert read(values[:, 0]).samples.tolist() == values[:, :1].tolist()


DOUBLES = st.floats(allow_nan=False, allow_infinity=False)


@given(arrays(float, st.tuples(st.integers(2, 5), st.integers(1, 4)), elements=DOUBLES))
def test_every_double_is_read_to_the_last_bit(values):
    frame = pd.DataFrame(values).add_prefix("x")
    for text in (frame.to_csv(), frame.to_csv(sep=";", decimal=","), savetxt(values)):
        decimal = "," if ";" in text else "."
        assert read_table(text.encode(), Reading(decimal=decimal)).samples.tobytes() == (
            values.tobytes()
        )


@given(st.text('0123,,;.. \n\n\n"x#-', max_size=30), st.sampled_from([None, True, False]))
def test_any_text_is_read_or_refused(text, header):
    try:
        data = read_table(text.encode(), Reading(header=header))
    except UnreadableError:
        return
    assert data.samples.shape == (len(data.lines), len(data.features))


@pytest.mark.parametrize("options", [{}, {"rows": "1-6"}, {"rows": "1-"}])
def test_dropping_a_footnote_does_not_let_the_total_above_it_in(read, options):
    with pytest.raises(CannotJudgeError, match=r"row 5.*summary"):
        read(TOTALLED + "Source: me,,\n", drop_incomplete=True, **options)


def workbook(tmp_path, **sheets):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as writer:
        for name, rows in sheets.items():
            pd.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False)
    return tmp_path / "book.xlsx"


def test_a_workbook_goes_through_the_rules_for_text_and_names_its_other_sheets(tmp_path):
    rows = [
        ["Sales", None, None],
        [None] * 3,
        ["id", "x", "y"],
        [7, 1.234, 17],
        [3, 2, "5"],
        [9, 1e-7, 0.1],
    ]
    path = workbook(tmp_path, empty=[], cover=[["Read me"]], first=rows, second=VALUES)
    data = read_data(path, Reading())
    assert data.samples.tolist() == [[1.234, 17], [2, 5], [1e-7, 0.1]]
    assert (data.lines, data.names, data.features) == ([4, 5, 6], ["7", "3", "9"], ["x", "y"])
    assert 'sheets left out: "cover", "second"; choose one with --sheet' in data.notes
    assert read_data(path, Reading(sheet="second")).samples.tolist() == VALUES
    with pytest.raises(CannotJudgeError, match='"first", "second"'):
        read_data(path, Reading(sheet="third"))


@pytest.mark.parametrize(
    ("cell", "message"),
    [(None, "missing"), ("1,234", "--decimal"), (pd.Timestamp(2024, 1, 2), "not a number")],
)
def test_a_doubtful_cell_of_a_workbook_is_named(tmp_path, cell, message):
    path = workbook(tmp_path, only=[["x", "y"], [1.5, 2], [3, cell], [4, 9]])
    with pytest.raises(CannotJudgeError, match=f"only.: row 3, column 2.*{message}"):
        read_data(path, Reading())


@pytest.mark.filterwarnings("error")
def test_a_workbook_with_conditional_formats_is_read_without_a_warning(tmp_path):
    formats = b'<extLst><ext uri="{78C0D931-6437-407d-A8EE-F0AAD7539E65}"/></extLst></worksheet>'
    path = tmp_path / "formatted.xlsx"
    with zipfile.ZipFile(workbook(tmp_path, only=VALUES)) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</worksheet>", formats))
    assert read_data(path, Reading()).samples.tolist() == VALUES


def test_text_named_as_a_workbook_is_refused(tmp_path):
    (tmp_path / "book.xlsx").write_text(CLEAN)
    with pytest.raises(CannotJudgeError, match=r"not an \.xlsx"):
        read_data(tmp_path / "book.xlsx", Reading())


def test_known_classes_are_no_feature_and_follow_their_rows(read):
    table = "x,y,target\n1,5,0\n,2,1\n3,3,NA\n9,1,2\n"
    data = read(table, class_column="target", drop_incomplete=True)
    assert (data.features, data.classes) == (["x", "y"], ["0", "", "2"])
    assert read(np.array([[1, 5], [4, 6]]), class_column="2").classes == ["5", "6"]
    assert any("--class-column 3" in note for note in read(table, drop_incomplete=True).notes)


def test_a_gap_in_the_first_row_is_a_gap_whatever_text_is_beside_it(read):
    with pytest.raises(CannotJudgeError, match="--drop-incomplete"):
        read("name,sex,x,y\nAnn,female,,2\nBob,male,5,3\nCy,male,4,9\n")


def test_a_column_is_named_in_any_letter_case_unless_that_tells_two_apart(read):
    assert read("X,Y\n" + BODY, columns=("y",)).features == ["Y"]
    assert read("X,x\n" + BODY, columns=("x",)).features == ["x"]
