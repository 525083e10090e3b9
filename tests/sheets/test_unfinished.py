"""The last column of a summary is not compared while its period is running."""

from datetime import date

import pandas as pd
import pytest

import insightrank
from insightrank.read.records import timeline


@pytest.fixture(autouse=True)
def in_september_2024(monkeypatch):
    class Fixed(date):
        @classmethod
        def today(cls):
            return date(2024, 9, 3)

    monkeypatch.setattr(timeline, "date", Fixed)


@pytest.fixture
def told(tmp_path):
    def told(header, last=(10, 12), rows=("Tea", "Coffee")):
        lines = [header, f"{rows[0]},1300,1400,{last[0]}", f"{rows[1]},900,1100,{last[1]}"]
        (tmp_path / "table.csv").write_text("\n".join(lines))
        ranking = insightrank.rank(tmp_path / "table.csv", top=None)
        return " ".join(ranking["description"]), " ".join(ranking.attrs["notes"])

    return told


@pytest.mark.parametrize(
    ("periods", "before", "note"),
    [
        ("2022,2023,2024", "2023", "2024 is not over"),
        ("Q1 2024,Q2 2024,Q3 2024", "Q2 2024", "Q3 2024 is not over"),
        ("Jul 2024,Aug 2024,Sep 2024", "August 2024", "September 2024 is not over"),
        ("2022/23,2023/24,2024/25", "2023/2024", "2024/2025 may not be over"),
        ("FY2023,FY2024,FY2025", "2024", "2025 may not be over"),
    ],
)
def test_a_running_period_is_no_fall(told, periods, before, note):
    text, notes = told(f"Product,{periods}")
    assert f"Tea rose 7.7% to 1,400 in {before}, from 1,300" in text
    assert "fell" not in text and note in notes


@pytest.mark.parametrize(
    "header", ["Product,2021,2022,2023", "Product,Jun 2024,Jul 2024,Aug 2024", "Price,2022,2023,2024"]
)
def test_a_past_period_and_a_price_are_compared(told, header):
    text, notes = told(header)
    assert "fell 99.3% to 10" in text and "over" not in notes


@pytest.mark.parametrize("periods", ["FY2022,FY2023,FY2024", "H1 2022,H1 2023,H1 2024"])
def test_a_period_that_may_have_ended_is_kept_when_its_figures_look_whole(told, periods):
    text, notes = told(f"Product,{periods}", last=(1330, 1200))
    assert "fell 5.0% to 1,330" in text and "over" not in notes


def test_a_column_that_says_it_is_partial_needs_no_note(told):
    text, notes = told("Product,2022,2023,2024 YTD")
    assert "Tea rose 7.7% to 1,400 in 2023" in text and "over" not in notes


@pytest.mark.parametrize(
    ("last", "first"), [(15, "rose 7.7% to 1,400 in 2023"), (1330, "fell 5.0% to 1,330 in 2024")]
)
def test_the_year_of_a_statement_is_left_out_only_when_it_falls_short(tmp_path, last, first):
    lines = {"Revenue": 1, "Cost of sales": 0.6, "Gross profit": 0.4, "Net income": 0.2}
    rows = [f"{name},{1300 * part:g},{1400 * part:g},{last * part:g}" for name, part in lines.items()]
    (tmp_path / "accounts.csv").write_text("\n".join(["Line,2022,2023,2024", *rows]))
    assert f"Revenue {first}" in " ".join(insightrank.rank(tmp_path / "accounts.csv")["description"])


@pytest.mark.parametrize(
    ("tea", "coffee", "first"),
    [(10, 12, "Tea rose 7.7% to 1,400 in 2023"), (700, 1200, "Tea fell 50.0% to 700 in 2024")],
)
def test_years_down_the_rows_under_unknown_names(tea, coffee, first):
    columns = {"Tea": [1200, 1300, 1400, tea], "Coffee": [800, 900, 1100, coffee]}
    ranking = insightrank.rank(pd.DataFrame({"Year": [2021, 2022, 2023, 2024], **columns}))
    assert first in " ".join(ranking["description"])
