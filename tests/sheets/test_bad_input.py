import contextlib
import io
import random
import resource
import subprocess
import sys
import zipfile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl.utils import get_column_letter
from python_calamine import CalamineWorkbook

from insightrank.brief.compose import compose
from insightrank.brief.items import BriefSettings
from insightrank.errors import InputError
from insightrank.read.sheets.far_cells import without_gaps
from insightrank.read.sheets.load import read_frame

RECORDS = "date,region,sales\n" + "".join(
    f"2023-{n % 12 + 1:02}-15,{'NSE'[n % 3]}x,{n}.5\n" for n in range(40)
)
SUMMARY = (
    "Sales\n,2022,,2023,\n,Q1,Q2,Q1,Q2\nTea,1,2,3,4\n  Green,1,1,2,2\nRye,(5),6%,$7,8\nTotal,6,8,10,12\n"
)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\n\n", "is empty"),
        (b"a,b\n", "has no rows of data"),
        (b",,\n,,\n", "has no rows of data"),
        (b"caf\xe9,b\n1,2\n", "is not utf-8 text; save it as CSV UTF-8, or pass --encoding"),
        (bytes(range(32)) * 9, "is binary data"),
        (b"PK\x03\x04 cut short", "is not a readable workbook"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "save it as XLSX"),
        (b"PAR1 cut short", "is not a readable Parquet file"),
    ],
)
def test_one_clear_line(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_frames_without_data():
    for frame, message in [
        (pd.DataFrame(), "no columns"),
        (pd.DataFrame({"a": []}), "no rows"),
        (3, "not int"),
    ]:
        with pytest.raises(InputError, match=message):
            read_frame(frame)


def rezipped(data, change):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1" in name else old.read(name))
    return saved.getvalue()


def test_input_past_the_limits_is_refused_in_little_memory(tmp_path, workbook):
    book = workbook({"Data": [["a", "b"], ["c", 1]]})
    cells = ((40 * n, get_column_letter(n)) for n in range(1, 1500))
    diagonal = "".join(
        f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>' for row, column in cells
    ).encode()
    files = {
        "columns.csv": b"," * 3_000 + b"a\n",
        "cells.csv": b"," * 1_500 + b"a\n" + b"\n" * 1_000_000,
        "ragged.csv": b"a," * 1_000 + b"a\n" + b"1\n" * 250_000,
        "diagonal.xlsx": rezipped(book, lambda xml: xml.replace(b"</sheetData>", diagonal + b"</sheetData>")),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with pq.ParquetWriter(tmp_path / "nulls.parquet", pa.schema([("a", pa.null())])) as writer:
        writer.write_table(pa.table({"a": pa.nulls(60_000_000)}), row_group_size=60_000_000)
    result = subprocess.run(
        [sys.executable, "-m", "insightrank", "rank", *map(str, tmp_path.iterdir())],
        env={"PYTHONPATH": ":".join(sys.path), "OMP_NUM_THREADS": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31)),
        capture_output=True,
        text=True,
    )
    lines = result.stderr.splitlines()
    assert (result.returncode, len(lines)) == (1, len(files) + 1), result.stderr
    assert all("over the limit" in line for line in lines)


@pytest.mark.parametrize("stray", ["Z1048576", "XFD1048576", "B900000", "XFD3"])
def test_a_stray_cell_far_away_changes_nothing_and_takes_no_room(read, workbook, stray):
    rows = {"Data": [["item", 2022, 2023], ["Tea", 5, 6], ["Rye", 7, 9], ["Oat", 3, 4]]}
    book = workbook(rows, lambda book: book["Data"].__setitem__(stray, "x"))
    closed_up = CalamineWorkbook.from_filelike(io.BytesIO(without_gaps(book)))
    assert max(closed_up.get_sheet_by_index(0, load_merged_cells=False).end) < 30
    assert read(book).cells == read(workbook(rows)).cells


def mutated(data, chance):
    pieces = [
        b",",
        b"\n",
        b'"',
        b";",
        b"-",
        b"0",
        b"Total",
        b"1e999",
        b"2023",
        b"%",
        b" ",
        b"\n\n",
        b"",
        b".",
    ]
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(data) + 1)
        data = data[:start] + chance.choice(pieces) + data[start + chance.choice([0, 1, 1, 4, 30]) :]
    return data


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("kind", ["records", "summary", "workbook", "parquet"])
def test_mutated_files_are_ranked_or_refused(read, workbook, kind, rounds=60):
    chance = random.Random(0)
    book = workbook({"Data": [line.split(",") for line in SUMMARY.splitlines()]})
    parquet = pd.read_csv(io.StringIO(RECORDS)).to_parquet(compression=None)
    for _ in range(rounds):
        data = {
            "records": lambda: mutated(RECORDS.encode(), chance),
            "summary": lambda: mutated(SUMMARY.encode(), chance),
            "workbook": lambda: rezipped(book, lambda xml: mutated(xml, chance)),
            "parquet": lambda: mutated(parquet, chance),
        }[kind]()
        with contextlib.suppress(InputError):
            descriptions = [item.description for item in compose(read(data), BriefSettings()).items]
            assert not any(word in text for text in descriptions for word in (" nan", " inf")), data
