"""Whatever the bytes, the reader gives a document or one clear line."""

import gzip
import random
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.fuzz_reading import exercise, mutate
from insightrank.errors import InputError
from insightrank.read.files import read_bytes

TABLE = b"<table><tr><td><td>2023<tr><td>Sales<td>1,200</table>"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"%PDF-1.7 ...", "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        ("<html><p>Text".encode("utf-16"), "UTF-16"),
        (gzip.compress(TABLE)[:-9], "gzip"),
        (b"<html>" + TABLE[:-10], "cut short"),
        (b"<html><p>Sales</p><p sty", "cut short"),
        (b"<?xml version='1.0'?><html><p>Sales rose</p>", "cut short"),
        (b"<DOCUMENT>\n<TYPE>10-K\n<TEXT>Sales", "cut short"),
        (b"<html>" + b"<div>" * 6000 + b"</html>", "nested"),
        (b"<html>" + b"<table><tr><td>" * 6000 + b"</html>", "nested"),
        (b"<table><tr>" + b"<td>1,200" * 2001 + b"</table>", "columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        list(read_bytes(data, "filing.htm"))


@pytest.mark.parametrize("span", ["0", "-3", "2x", "", "1e9", "9" * 30, "100%"])
def test_a_malformed_span_is_read(span):
    data = f"<table><tr><td><td>2023<tr><td>Sales<td colspan='{span}' rowspan='{span}'>1,200</table>"
    assert next(read_bytes(data.encode(), "a.htm")).cells["value"].to_pylist() == [1200]


def test_tables_nested_dozens_deep_are_read_once():
    data = b"<table><tr><td>" * 90 + TABLE + b"</td></tr></table>" * 90
    assert next(read_bytes(data, "a.htm")).cells["value"].to_pylist() == [1200]


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with RLIMIT_DATA")
def test_a_compression_bomb_is_refused_under_a_memory_cap(tmp_path):
    bomb = tmp_path / "bomb.htm.gz"
    bomb.write_bytes(gzip.compress(b" " * 2**24) * 512)  # 8 GB
    script = (
        "import resource, sys; sys.path.insert(0, sys.argv.pop(1)); import insightrank.read.cell_records;"
        "resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31));"
        "import insightrank.cli.app as app; app.main()"
    )
    source = Path(__file__).parents[3] / "src"
    done = subprocess.run(
        [sys.executable, "-c", script, source, "tables", bomb], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "limit of 256 MB" in done.stderr


def test_mutated_filings_are_read_or_refused(page, table):
    html = page(
        "(in millions)",
        table(
            " | Year Ended June 30,>2",
            " | 2023 | 2022",
            "Balance at July 1, 2021 | $ | (1,200 | )",
            "EPS | 1.25 | —",
        ),
        "<pre>Item          1997    1996\nSales ....  $1,200  $  900\nRent           300     250</pre>",
    )
    chance = random.Random(0)
    outcomes = [exercise(mutate(html, chance)) for _ in range(300)]
    assert 150 < sum(outcomes) < 300
