import sys
from datetime import date

import pyarrow as pa
import pytest

from insightrank import InputError
from insightrank.document import CELLS, PARAGRAPHS, TABLES, Document
from insightrank.parse.words import words
from insightrank.text import boundaries
from insightrank.text.boundaries import split_paragraph
from insightrank.text.normalise import normalise, report_year
from insightrank.text.sentences import SentenceSettings, split_sentences


def document(*texts, kind="filing", end=date(2017, 12, 31), cells=()):
    paragraphs = [{"paragraph": place, "section": "", "text": text} for place, text in enumerate(texts)]
    tables = (
        TABLES.empty_table(),
        pa.Table.from_pylist(cells, CELLS),
        pa.Table.from_pylist(paragraphs, PARAGRAPHS),
    )
    return Document("fictional", kind, *tables, period_end=end)


def test_words():
    assert words("Stockholders’ equity: Acme's R&D (net), $1,204.5 non-cash, café") == [
        "stockholders", "equity", "acme", "r&d", "net", "1,204.5", "non", "cash", "café",
    ]  # fmt: skip


@pytest.mark.parametrize(
    "sentences",
    [
        ["Sales rose 4.5%.", "Costs fell in 2016.", "Why?", "“Prices held.”", "(Rent did too.)"],
        ["Acme Inc. Europe adopted Standard No. 5 at approx. $3 under U.S. GAAP, said Mr. Vale."],
        ["We sell in the U.S.", "The rest is exported."],
        ["Shares are held by the Plan.", "Awards vest yearly."],
        ["sales rose in ontario.", "they fell in the u.s. and quebec."],
        [""],
    ],
)
def test_boundaries(sentences):
    assert split_paragraph(" ".join(sentences)) == sentences


def test_without_spacy_a_stop_ends_a_sentence_except_in_an_abbreviation():
    assert split_paragraph("It is the Plan. Mr. Vale runs it. Few do.", ask_spacy=False) == [
        "It is the Plan.",
        "Mr. Vale runs it.",
        "Few do.",
    ]


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("Up 3% in 2017 from (2016).", "up 3 percent in this year from last year"),
        ("2015, 2009, FY2018 and 2030", "two years ago earlier year next year and later year"),
        ("At December 31, 2017, 30 June 2016 and 12/31/2016", "at this year last year and last year"),
        ("$2,017 or $2017 or 2017.5", "2,017 or 2017 or 2017.5"),
        ("• (a) See www.example.com *", "see"),
        ("", ""),
    ],
)
def test_normal_form(text, normal):
    assert normalise(pa.array(["First.", text]), 2017).to_pylist() == ["first", normal]


def test_years_stay_when_the_reports_own_is_unknown():
    assert report_year(document(end=None)) is None
    assert normalise(pa.array(["In 2016"]), None).to_pylist() == ["in 2016"]


@pytest.mark.parametrize(("label", "year"), [("fiscal 2022", 2022), ("fiscal 2023", 2023)])
def test_a_january_year_end_follows_the_filers_own_name_for_it(label, year):
    end = date(2023, 1, 28)
    assert report_year(document(end=end, cells=[{"period_end": end, "period_label": label}])) == year


def test_the_filter_counts_what_it_drops_and_keeps_short_sentences_apart():
    long = "In 2017, interest expense increased by $5.3 million compared to 2016."
    few_words = "Telecommunications infrastructure expenditures increased considerably."
    sentences, dropped = split_sentences(document("Overview", f"{long} We like it. Rent was $5. {few_words}"))
    assert sentences.to_pydict() == {
        "paragraph": [1, 1, 1],
        "text": [long, "Rent was $5.", few_words],
        "normalised": [
            "in this year interest expense increased by 5.3 million compared to last year",
            None,
            None,
        ],
        "kept": [True, False, False],
    }
    assert dropped == {
        "paragraph without a number or keyword": 1,
        "no number or keyword": 1,
        "too few characters": 1,
        "too few words": 1,
    }


def test_settings_move_the_filter():
    sentences, _ = split_sentences(
        document("Rent (gross) soared. Rent fell."), SentenceSettings(5, 2, ("soar",))
    )
    assert sentences["normalised"].to_pylist() == ["rent gross soared"]


def test_a_game_keeps_every_sentence():
    sentences, _ = split_sentences(document("Velk starred. He added six assists.", kind="game"))
    assert len(sentences) == 2


def test_no_text():
    sentences, dropped = split_sentences(document())
    assert (len(sentences), dropped) == (0, {})


def test_without_spacy_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    boundaries._pipeline.cache_clear()
    with pytest.raises(InputError, match=r"\.\[pipeline\]"):
        boundaries.split_paragraph("See the Deed. Unvested awards lapse.", ask_spacy=True)
