import random
from datetime import date

import pytest

from benchmarks.fuzz_reading import exercise, mutate
from insightrank.corpus.ingest import RawFile, ingest_files
from insightrank.errors import InputError
from insightrank.read.files import bytes_grids
from insightrank.read.pdf import load
from insightrank.read.pdf.characters import spelled

COVER = """
UNITED STATES SECURITIES AND EXCHANGE COMMISSION

FORM 10-Q

For the quarterly period ended June 30, 2023

{name}

(Exact name of registrant as specified in its charter)
"""
INCOME = """
*Consolidated Statements of Operations

(in thousands)

                                 Three Months Ended           Six Months Ended
                                      June 30,                    June 30,
                              ------------------------    ------------------------
                                    2023          2022          2023          2022
                              ----------    ----------    ----------    ----------
Net sales                     $   12,480    $   11,210    $   24,005    $   22,340
Other income (expense)             (310 )           95         (420 )          180
Net income                    $    1,905    $    1,760    $    3,800    $    3,410
"""
SHORT = """
                                    2023          2022
Pumps                              1,200         1,100
Valves                               800           750
"""
PROSE = "The company sells pumps and valves to utilities in many countries, and it services them for years."


@pytest.mark.parametrize(("turn", "rotate"), [(0, 0), (90, 90), (90, 0), (180, 0), (270, 0), (0, 90)])
def test_a_statement_whichever_way_its_page_is_turned(pdf, fields, turn, rotate):
    found = fields("row_label value period_end period_months page", pdf(INCOME, turn=turn, rotate=rotate))
    assert len(found) == 12
    assert found[4:8] == [
        ("Other income (expense)", -310_000, date(2023, 6, 30), 3, 1),
        ("Other income (expense)", 95_000, date(2022, 6, 30), 3, 1),
        ("Other income (expense)", -420_000, date(2023, 6, 30), 6, 1),
        ("Other income (expense)", 180_000, date(2022, 6, 30), 6, 1),
    ]


def test_headers_span_their_columns_without_rules(pdf, fields):
    unruled = "\n".join(line for line in INCOME.split("\n") if "---" not in line)
    assert fields("period_months", pdf(unruled))[:4] == [(3,), (3,), (6,), (6,)]


def test_the_cover_gives_the_company_form_and_period(pdf, read):
    document = read(pdf(COVER.format(name="Example Widgets, Inc."), INCOME))
    assert (document.company, document.form) == ("Example Widgets, Inc.", "10-Q")
    assert (document.kind, document.period_end) == ("filing", date(2023, 6, 30))


def test_a_cover_with_only_a_logo_is_named_by_the_signature(pdf, read):
    signed = "Signed by one who is duly authorized.\n\nDate: May 4, 2023    ACME & CO., INC."
    cover = COVER.format(name="For the transition period from to")
    assert read(pdf(cover, signed)).company == "ACME & CO., INC."


def test_a_year_to_date_dates_the_quarters_of_a_release(pdf, fields):
    quarters = SHORT.replace("   2023          2022", "Q2 2023       Q2 2022")
    assert fields("period_end", pdf(INCOME, f"\n{PROSE}\n{quarters}"))[-1] == (date(2022, 6, 30),)


@pytest.mark.parametrize(
    "row",
    [
        "Amortization of acquired\n  intangible assets                  410           395",
        "Amortization of acquired             410           395\n  intangible assets",
        f"Amortization of acquired\n~{'410':>39}{'395':>14}\n~ intangible assets",
    ],
    ids=["figures last", "figures first", "figures between"],
)
def test_a_wrapped_label_is_whole(pdf, fields, row):
    found = fields(
        "row_label value", pdf(f"{SHORT}{row}\nTotal                              2,410         2,245")
    )
    assert found[4:7] == [
        *(("Amortization of acquired intangible assets", own) for own in (410, 395)),
        ("Total", 2410),
    ]


def test_a_raised_mark_is_not_a_digit(pdf, fields):
    assert fields("value", pdf(SHORT.replace("800  ", "800^2")))[2] == (800,)


def test_a_figure_that_its_column_broke_in_two_is_mended(pdf, fields):
    row = "Seals                           154,63\n                                       7       140,200"
    assert fields("value", pdf(SHORT + row.replace("  154,63", "    154,63")))[4:] == [(154_637,), (140_200,)]


def test_a_table_runs_over_a_page_past_the_running_heads(pdf, read):
    rest = f"Seals{'300':>35}{'280':>14}\nTotal{'2,300':>35}{'2,130':>14}"
    texts = [PROSE.replace("pumps", own) for own in ("pipes", "tanks", "pumps")]
    bodies = [*texts[:2], f"{texts[2]}\n{SHORT}", rest]
    document = read(
        pdf(*(f"Acme Annual Report\n\n{body}\n\n\n        {n}" for n, body in enumerate(bodies, 1)))
    )
    cells = document.cells.to_pydict()
    assert set(cells["table"]) == {0}
    assert cells["page"] == [3] * 4 + [4] * 4
    assert cells["column_label"][-2:] == ["2023", "2022"]
    assert document.paragraphs["text"].to_pylist() == ["Acme Annual Report", *texts]


def test_two_columns_are_read_one_after_the_other(pdf, read):
    page = """
Sales of pumps rose in the year because        Sales of valves fell in the year as
utilities in the north replaced their          two of the largest buyers put off
older units sooner than they planned.          their orders until the next spring.

Costs of steel were lower than in the                            2023      2022
year before, and so were the costs of          Pumps            1,200     1,100
freight to most of our customers.              Valves             750       800
"""
    document = read(pdf(page))
    assert [text[:15] + text[-12:] for text in document.paragraphs["text"].to_pylist()] == [
        "Sales of pumps hey planned.",
        "Costs of steel r customers.",
        "Sales of valvesnext spring.",
    ]
    assert document.cells["row_label"].to_pylist() == ["Pumps", "Pumps", "Valves", "Valves"]


def test_a_hyphen_at_a_line_end_stays_only_in_a_hyphenated_word(pdf, read):
    page = """
We have long-term contracts for most of the parts that go into the manu-
facturing of pumps, and we expect to sign more of these valuable long-
term contracts in the year ahead."""
    (text,) = read(pdf(page)).paragraphs["text"].to_pylist()
    assert "the manufacturing of" in text
    assert "valuable long-term contracts" in text


def test_weight_makes_a_heading_and_paragraphs_have_pages(pdf, read):
    paragraphs = read(pdf(PROSE, f"*What we have achieved\n{PROSE}")).paragraphs.to_pydict()
    assert paragraphs["heading"] == [None, "What we have achieved", None]
    assert paragraphs["page"] == [1, 2, 2]


def test_a_table_of_contents_holds_no_figures(pdf, read):
    entries = zip(("Overview", "Markets", "People", "Outlook"), (2, 5, 9, 14), strict=True)
    assert not read(pdf("\n".join(f"{name:40}{page:>3}" for name, page in entries))).cells


def test_an_unnamed_ligature_is_restored_only_in_a_known_word():
    assert [spelled(word) for word in ("□nancing", "cash□ow", "□ow,", "1□4")] == [
        "financing",
        "cash□ow",
        "flow,",
        "1□4",
    ]


def test_triples_get_its_grids(pdf):
    (grid,) = bytes_grids(pdf(SHORT), "a.pdf")
    assert grid.text() == [["", "2023", "2022"], ["Pumps", "1,200", "1,100"], ["Valves", "800", "750"]]


def test_pages_without_text_are_named(pdf, read):
    (note,) = read(pdf("", SHORT, "", "", "", PROSE)).notes
    assert note.endswith(": 1, 3–5")


def test_refusals_name_the_cause(pdf, read, monkeypatch):
    key = f"<{'00' * 32}>"
    files = {
        "scan": pdf("", ""),
        "as in a scan": pdf(SHORT, before="3 Tr"),  # the unseen text that OCR lays over an image
        "password": pdf(SHORT, trailer=f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O {key} /U {key} >>"),
        "cut short": pdf(SHORT)[:-200],
        "damaged": b"%PDF-1.7\n1 0 obj\n%%EOF",
        "3 pages, over the limit of 2": pdf(SHORT, SHORT, SHORT),
    }
    monkeypatch.setattr(load, "MAX_PAGES", 2)
    for cause, data in files.items():
        with pytest.raises(InputError, match=cause):
            read(data)


def test_a_training_file_with_no_table_is_counted(pdf):
    (batch,) = ingest_files("report", [RawFile("a.pdf", pdf(SHORT)), RawFile("b.pdf", pdf(PROSE))]).batches
    assert (batch.counts["kept/documents"], batch.counts["kept/documents with no table"]) == (2, 1)


def test_mutants_are_read_or_refused(pdf):
    chance = random.Random(0)
    assert sum(exercise(mutate(pdf(INCOME, SHORT), chance)) for _ in range(30)) > 3
