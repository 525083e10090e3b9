from functools import partial
from pathlib import Path

import pytest

from insightrank.edgar import client
from insightrank.edgar.catalogue import name_key
from insightrank.edgar.download import POINTS_TO_EXHIBIT
from insightrank.edgar.wanted import parse_row, read_list
from insightrank.errors import InputError

NAMES = b"ALDER WORKS LLC:0009900002:\nALDER WORKS INC /DE/:0009900001:\n"
ARCHIVE = "/Archives/edgar/data/9900001"
NEWEST = "alder-works-inc/10-K_2023-12-30_0009900001-24-000003.htm"
PREVIOUS = "alder-works-inc/10-K_2022-12-31_0009900001-23-000002.htm"
OLDEST = "alder-works-inc/10-K405_1999-03-20_0009900001-99-000001.txt"


def arrays(*filings):
    keys = ("accessionNumber", "form", "filingDate", "reportDate", "primaryDocument")
    return dict(zip(keys, map(list, zip(*filings, strict=True)), strict=True))


@pytest.fixture(autouse=True)
def alder(edgar, monkeypatch):
    monkeypatch.setattr(client, "ClientSettings", partial(client.ClientSettings, interval=0, back_off=()))
    recent = arrays(
        ("0009900001-24-000005", "8-K", "2024-05-01", "2024-05-01", "news.htm"),
        ("0009900001-24-000004", "10-K/A", "2024-04-01", "2023-12-30", "amended.htm"),
        ("0009900001-24-000003", "10-K", "2024-02-20", "2023-12-30", "k23.htm"),
        ("0009900001-23-000002", "10-K", "2023-02-20", "2022-12-31", "k22.htm"),
    )
    older = [{"name": "CIK0009900001-submissions-001.json", "filingTo": "1999-03-20"}]
    edgar.pages |= {
        "/files/company_tickers_exchange.json": {
            "fields": ["cik", "name", "ticker", "exchange"],
            "data": [[9900001, "Alder Works, Inc.", "ALD-B", "NYSE"]],
        },
        "/Archives/edgar/cik-lookup-data.txt": NAMES,
        "/submissions/CIK0009900001.json": {
            "name": "Alder Works, Inc.",
            "filings": {"recent": recent, "files": older},
        },
        "/submissions/CIK0009900001-submissions-001.json": arrays(
            ("0009900001-99-000001", "10-K405", "1999-03-20", "", "")
        ),
        f"{ARCHIVE}/000990000124000005/0009900001-24-000005.txt": b"release",
        f"{ARCHIVE}/000990000124000003/k23.htm": b"2023",
        f"{ARCHIVE}/000990000123000002/k22.htm": b"2022",
        f"{ARCHIVE}/0009900001-99-000001.txt": b"1998",
    }


def test_a_ticker_gives_its_newest_10k_without_reading_older_pages(fetch, edgar):
    assert fetch("ald.b") == (0, {NEWEST: b"2023"}, "")
    assert len(edgar.requests) == 3


def test_older_pages_and_filings_without_a_main_document(fetch):
    assert fetch("0009900001", "--last", 9) == (0, {NEWEST: b"2023", PREVIOUS: b"2022", OLDEST: b"1998"}, "")


def test_exhibits_come_with_an_8k_and_with_a_10k_that_points_to_them(fetch, edgar):
    edgar.pages[f"{ARCHIVE}/000990000124000003/k23.htm"] = b"Item 7. See Exhibit&#160;13."
    edgar.pages[f"{ARCHIVE}/000990000124000003/0009900001-24-000003.txt"] = b"with EX-13"
    _, files, _ = fetch(9900001, "--form", "8-k", "--form", "10-K", "--last", 2)
    assert sorted(files.values()) == [b"release", b"with EX-13"]
    assert POINTS_TO_EXHIBIT.search(b"our Annual Report to\nShareholders")
    assert not POINTS_TO_EXHIBIT.search(b"Exhibit 131, annual report to the SEC")


def test_a_block_stops_the_run_and_the_next_run_resumes(fetch, edgar):
    edgar.pages[f"{ARCHIVE}/000990000123000002/k22.htm"] = (429, b"2022")
    status, files, message = fetch(9900001, "ald-b", "--last", 2)
    assert (status, list(files), message.count("\n")) == (1, [NEWEST], 1)
    assert "ten minutes" in message and edgar.paths()[-1].endswith("k22.htm")
    assert fetch(9900001, "--last", 2) == (0, {NEWEST: b"2023", PREVIOUS: b"2022"}, "")
    assert edgar.paths().count(f"{ARCHIVE}/000990000124000003/k23.htm") == 1


def test_bad_companies_are_named_and_the_others_fetched(fetch, edgar):
    edgar.pages["/submissions/CIK0000000008.json"] = b"<html>maintenance</html>"
    status, files, message = fetch("NOPE", 7, 8, 9900001)
    assert (status, list(files)) == (1, [NEWEST])
    for part in (
        "NOPE: EDGAR lists no such ticker",
        "7: EDGAR has no filer",
        "8: EDGAR's answer is not in the",
    ):
        assert part in message


def test_names_from_the_server_stay_inside_the_folder(fetch, edgar):
    recent = arrays(("0009900001-24-000003", "10-K", "2024-02-20", "2023-12-30", "k23.htm"))
    edgar.pages["/submissions/CIK0009900001.json"] = {"name": "../../x", "filings": {"recent": recent}}
    assert list(fetch(9900001)[1]) == [NEWEST.replace("alder-works-inc", "x")]


def test_a_list_by_accession_by_period_and_by_name_alone(fetch, tmp_path):
    (tmp_path / "list.csv").write_text(
        "company,cik,form,period,accession\n"
        ",9900001,,,000990000123000002\n"
        '"Alder Works, Inc.",9900001,10-K,2023-12-31,\n'
        '"Alder Works, Inc.",,10-K,1998-12-31,\n'
        '"Alder Works, Inc.",,10-K,2011-12-31,\n'
        '"Alder Works, Inc.",9900001,10-K,12/31/2022,\n'
    )
    status, files, message = fetch("--list", tmp_path / "list.csv")
    assert (status, files) == (1, {NEWEST: b"2023", PREVIOUS: b"2022", OLDEST: b"1998"})
    assert [line.split("list.csv, ")[1] for line in message.splitlines()] == [
        "row 5: EDGAR lists no such filing under that name; give the CIK",
        "row 6: period '12/31/2022' should look like 2023-12-31",
    ]


def test_two_filers_of_one_name_are_not_guessed_between(fetch, edgar, tmp_path):
    recent = arrays(("0009900002-24-000001", "10-K", "2024-02-20", "2023-12-31", "k.htm"))
    edgar.pages["/submissions/CIK0009900002.json"] = {
        "name": "Alder Works LLC",
        "filings": {"recent": recent},
    }
    (tmp_path / "list.csv").write_text("\ufeffCompany;Period\r\nAlder Works;2023-12-31\r\n")
    status, files, message = fetch("--list", tmp_path / "list.csv")
    assert (status, files) == (1, {}) and "CIKs 9900002 and 9900001" in message


def test_nothing_is_requested_without_a_contact(fetch, edgar):
    assert fetch(9900001, identity="Test")[0] == 1
    assert edgar.requests == []


def test_spellings_of_a_name_agree():
    assert name_key("J.P. Morgan Chase & Co.") == name_key("J P MORGAN CHASE & CO") == "jpmorganchase"
    assert name_key("THE ALDER COMPANY") == name_key("ALDER CO /NEW/") != name_key("ALDER HOLDINGS")


def test_the_corpus_list_is_usable_but_for_its_one_undated_release():
    rows = read_list((Path(__file__).parents[2] / "data" / "sec-corpus.csv").read_bytes())
    unusable = []
    for _, row in rows:
        try:
            parse_row(row, "10-K")
        except InputError:
            unusable.append(row["form"])
    assert (len(rows), unusable) == (1621, ["8-K EX-99.1"])


def test_exhibits_replace_a_main_document_that_was_saved_earlier(fetch, edgar):
    whole = b"<SEC-DOCUMENT>2023 with exhibits"
    edgar.pages[f"{ARCHIVE}/000990000124000003/0009900001-24-000003.txt"] = whole
    fetch("9900001")
    assert fetch("9900001", "--exhibits")[1] == {NEWEST.replace(".htm", ".txt"): whole}
    asked = len(edgar.requests)
    fetch("9900001", "--exhibits")
    assert len(edgar.requests) == asked + 1  # the list of filings


@pytest.mark.parametrize(
    ("form", "main"), [("40-F", b"cover"), ("6-K", b"cover"), ("10-K", b"See Exhibit 99.1.")]
)
def test_a_report_whose_statements_are_in_an_exhibit_is_fetched_whole(fetch, edgar, form, main):
    edgar.pages["/submissions/CIK0009900001.json"]["filings"]["recent"]["form"][2] = form
    edgar.pages[f"{ARCHIVE}/000990000124000003/k23.htm"] = main
    edgar.pages[f"{ARCHIVE}/000990000124000003/0009900001-24-000003.txt"] = b"whole"
    assert list(fetch("9900001", "--form", form)[1].values()) == [b"whole"]


def test_earnings_are_the_8ks_with_item_2_02(fetch, edgar):
    recent = edgar.pages["/submissions/CIK0009900001.json"]["filings"]["recent"]
    recent["form"][2], recent["items"] = "8-K", ["5.02", "", "2.02,9.01", ""]
    edgar.pages[f"{ARCHIVE}/000990000124000003/0009900001-24-000003.txt"] = b"results"
    assert list(fetch("9900001", "--earnings")[1].values()) == [b"results"]
