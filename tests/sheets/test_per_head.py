"""Figures that a table says are per head are not added, however widely they differ."""

import pytest

import insightrank
from insightrank.read.records.per_head import PER_HEAD

SPENT = {"Alvia": 100, "Borland": 200, "Corvia": 300, "Dunmark": 900, "Elland": 9000}


@pytest.fixture
def told(tmp_path):
    def told(header, more="", **options):
        rows = [
            f"{name},{2020 + step},{own + step * own // 10}{more}"
            for name, own in SPENT.items()
            for step in range(3)
        ]
        (tmp_path / "table.csv").write_text("\n".join([header, *rows]))
        ranking = insightrank.rank(tmp_path / "table.csv", **options)
        return " ".join(ranking["description"]), ranking.attrs["notes"][0]

    return told


@pytest.mark.parametrize(
    ("header", "more"),
    [
        ("Health spending per capita\n\ncountry,year,spending", ""),
        ("country,year,spending\n,,per inhabitant", ""),
        ("country,year,spending,unit", ",Dollars per head"),
        ("country,year,spending / person", ""),
    ],
)
def test_figures_per_head_have_no_sum_and_no_shares(told, header, more):
    text, note = told(header, more)
    assert note.endswith("(averaged)")
    assert "in 2022, at 10,800, ahead of Dunmark (1,080)" in text
    assert "made up" not in text and "12,600" not in text


def test_totals_keep_their_shares(told):
    share = "Elland made up 85.7% of spending in 2022, 10,800 of 12,600"
    assert share in told("Health spending\n\ncountry,year,spending")[0]
    assert share in told("Spending per capita\n\ncountry,year,spending", sums=["spending"])[0]


def test_a_title_is_about_the_rate_where_there_is_one(told):
    assert "deaths (summed)" in told("Deaths per 100,000\n\ncountry,year,deaths,rate", ",1.5")[1]


def test_per_head():
    assert all(map(PER_HEAD.search, ["GDP per-capita", "Cases per 100,000", "per 1000", "kg/inhabitant"]))
    assert not any(map(PER_HEAD.search, ["Sales per person", "Paper heading", "Sales /1000", "per 2000"]))
