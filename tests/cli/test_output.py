"""No command loses what is in the file that it writes to."""

import stat
from pathlib import Path

import openpyxl
import pytest

COMMANDS = ["rank", "tables", "triples", "sheet"]


def edit(cell, text):
    book = openpyxl.load_workbook("book.xlsx")
    book.active[cell] = text
    book.save("book.xlsx")
    return Path("book.xlsx").read_bytes()


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    "work", [("A5", "A sentence."), ("C3", "[TABLECONTEXT]")], ids=["sentence", "parent"]
)
def test_a_workbook_that_someone_has_annotated_is_kept(run, command, work):
    run("sheet", "stadiums.csv", "-o", "book.xlsx")
    before = edit(*work)
    status, _, errors = run(
        command, "stadiums.csv", "-o", "book.xlsx", *["--format=csv"] * (command == "rank")
    )
    assert (status, Path("book.xlsx").read_bytes()) == (1, before)
    assert "may hold annotations" in errors


def test_sheet_keeps_a_workbook_that_it_did_not_write(run):
    openpyxl.Workbook().save("book.xlsx")
    before = edit("A1", "Budget")
    assert run("sheet", "stadiums.csv", "-o", "book.xlsx")[0] == 1
    assert Path("book.xlsx").read_bytes() == before


@pytest.mark.parametrize("command", ["tables", "sheet"])
def test_an_untouched_workbook_is_written_again(run, command):
    assert [run(command, name, "-o", "book.xlsx")[0] for name in ("stadiums.csv", "filing.htm")] == [0, 0]
    assert len(openpyxl.load_workbook("book.xlsx").worksheets) > 3


@pytest.mark.parametrize("command", COMMANDS)
def test_a_read_only_file_is_refused_before_any_input_is_read(run, command):
    Path("out").touch(0o444)
    status, _, errors = run(command, "absent.csv", "-o", "out")
    assert status == 1
    assert errors.endswith("out is read-only; choose another file, or allow writing to it\n")
    assert "absent" not in errors


@pytest.mark.parametrize("command", COMMANDS)
def test_a_private_file_stays_private(run, command):
    Path("out").touch(0o600)
    assert run(command, "stadiums.csv", "-o", "out")[0] == 0
    assert Path("out").stat().st_size > 0
    assert stat.S_IMODE(Path("out").stat().st_mode) == 0o600


def test_an_output_below_a_file_is_refused_before_any_input_is_read(run):
    status, _, errors = run("rank", "absent.csv", "-o", "stadiums.csv/out.json")
    assert (status, errors.count("\n")) == (1, 1)
    assert "cannot be written" in errors
