"""A filing ranked in the light of the company's earlier ones."""

import json

import pytest

import insightrank
from insightrank.brief.past import files

FILLER = "".join(
    f"<p>The plant at site {name} ran at {40 + number}% of its capacity, as in earlier years.</p>"
    for number, name in enumerate("ABCDEFGHIJKLMNOP")
)
REVENUE = {2019: 2100, 2020: 2300, 2021: 2500, 2022: 2758, 2023: 3100}
ROWS = {
    "Cost of revenue": {2019: 1210, 2020: 1320, 2021: 1500, 2022: 1610, 2023: 1900},
    "Warranty expense": {2019: 101, 2020: 112, 2021: 123, 2022: 184, 2023: 297},
    "Advertising expense": {2019: 131, 2020: 142, 2021: 153, 2022: 164, 2023: 275},
    "Net income": {2019: 658, 2020: 726, 2021: 724, 2022: 800, 2023: 628},
}
WARRANTY = "Warranty expense increased $61 million to $184 million in 2022, due to a recall of pumps."
ADVERTISING = "Advertising expense increased $111 million to $275 million in 2023, due to a new campaign."


@pytest.fixture
def write(tmp_path, html_table):
    def write(year, *text, rows=None, name=None, company="Quillmoor Works, Inc.", form="10-K", more=""):
        years = [year, year - 1, year - 2]
        figures = {
            label: [str(by_year[own]) for own in years]
            for label, by_year in {"Total revenue": REVENUE, **ROWS, **(rows or {})}.items()
            if by_year
        }
        figures["Total revenue"][0] = "$" + figures["Total revenue"][0]
        path = tmp_path / (name or f"{year}.htm")
        path.write_text(
            f"<html><body><p>SECURITIES AND EXCHANGE COMMISSION</p><p>FORM {form}</p>"
            f"<p>For the fiscal year ended December 31, {year}</p><p>{company}</p>"
            "<p>(Exact name of registrant as specified in its charter)</p>"
            f"<p><b>Item 7. Management's Discussion and Analysis</b></p>{FILLER}"
            + "".join(f"<p>{sentence}</p>" for sentence in text)
            + "<p><b>Item 8. Financial Statements and Supplementary Data</b></p>"
            + html_table("Consolidated Statements of Operations", [*map(str, years)], figures)
            + f"{more}</body></html>"
        )
        return path

    return write


def row(ranking, label):
    return ranking[(ranking.subject == label) & (ranking.type == "change")].iloc[0]


def since(ranking, kind):
    return ranking[ranking.since == kind].description.tolist()


def test_a_row_that_was_quoted_last_year_is_likelier_now(write):
    earlier, now = write(2022, WARRANTY), write(2023)
    alone, remembering = insightrank.rank(now, None), insightrank.rank(now, None, history=earlier)
    assert row(remembering, "Warranty expense").previous_state == "quoted"
    assert row(remembering, "Warranty expense").probability > row(alone, "Warranty expense").probability
    assert row(remembering, "Advertising expense").probability < row(alone, "Advertising expense").probability
    assert alone.previous_state.isna().all()


def test_nothing_but_earlier_periods_is_read(write, tmp_path):
    """Not the filing itself, a copy, a copy with a wrong cover, an amendment, or a later filing."""
    now = write(2022, WARRANTY)
    write(2022, WARRANTY, name="copy.txt")
    write(2022, WARRANTY, name="amended.htm", form="10-K/A")
    write(2023, WARRANTY)
    (tmp_path / "misdated.htm").write_text(
        now.read_text().replace("ended December 31, 2022</p>", "ended June 30, 2022</p>")
    )
    alone, remembering = insightrank.rank(now, None), insightrank.rank(now, None, history=tmp_path)
    assert remembering.probability.tolist() == alone.probability.tolist()
    assert remembering.attrs["notes"][0].startswith("no history")


def test_the_folder_may_hold_anything_and_other_companies_are_not_read(write, tmp_path, monkeypatch):
    earlier, now = write(2022), write(2023)
    write(2021, company="Tarnwick Foods Corp.", name="other.htm")
    (tmp_path / "notes.csv").write_text("a,b\n1,2\n")
    (tmp_path / "empty.htm").touch()
    read, read_bytes = [], files.read_bytes
    monkeypatch.setattr(files, "read_bytes", lambda data, name: read.append(name) or read_bytes(data, name))
    assert insightrank.rank(now, history=[tmp_path]).attrs["notes"][0] == f"history: {earlier}"
    assert read == [str(earlier)]


def test_what_the_text_drops_and_takes_up(write):
    ranking = insightrank.rank(write(2023, ADVERTISING), history=write(2022, WARRANTY))
    (dropped,), (taken_up,) = since(ranking, "passed over"), since(ranking, "newly discussed")
    assert dropped.startswith("Warranty expense rose 61.4% to $297 million in 2023")
    assert ranking[ranking.since == "passed over"].said_then.item() == WARRANTY
    assert taken_up.startswith("Advertising expense rose 67.7%")


def test_a_row_that_is_discussed_in_other_terms_is_not_passed_over(write):
    now = write(2023, "Costs were higher, and we expect warranty expense to stay high.")
    assert not since(insightrank.rank(now, history=write(2022, WARRANTY)), "passed over")


def test_rows_that_have_gone_or_are_new_but_not_one_that_was_renamed(write):
    earlier = write(2022, rows={"Royalty income": {2020: 70, 2021: 83, 2022: 96}})
    rows = {"Advertising expense": None, "Brand promotion": ROWS["Advertising expense"]}
    now = write(2023, rows=rows | {"Goodwill impairment": {2021: "—", 2022: "—", 2023: 140}})
    ranking = insightrank.rank(now, history=earlier)
    (gone,), (new,) = since(ranking, "gone"), since(ranking, "new")
    assert gone.endswith("There: Royalty income came to $96 million in 2022.")
    assert new.startswith("Goodwill impairment rose to $140 million")
    assert row(ranking, "Brand promotion").figures[0] == 142e6


def test_a_run_covers_all_the_years_at_hand_but_never_a_break(write, tmp_path):
    write(2021), write(2022)
    ranking = insightrank.rank(
        write(2023, rows={"Cost of revenue": {2021: 1450, 2022: 1555, 2023: 1900}}), history=tmp_path
    )
    revenue, cost = row(ranking, "Total revenue"), row(ranking, "Cost of revenue")
    assert revenue.figures == [1e6 * own for own in REVENUE.values()]
    assert revenue.figure_labels == [*map(str, REVENUE)]
    assert revenue.description.endswith("That is at least the fourth rise in a row.")
    assert (cost.figures, cost.revised_from) == (None, 1610e6)
    assert since(ranking, "revised") == [
        "Cost of revenue in 2022: now given as $1.56 billion, where the 10-K for the period ended "
        "December 31, 2022 gave $1.61 billion."
    ]


def test_a_split_is_told_once_and_earlier_years_are_put_on_its_basis(write):
    def per_share(earnings, shares):
        return {"Diluted earnings per share": earnings, "Weighted average shares outstanding": shares}

    old = per_share(
        {2020: "$7.20", 2021: "$7.24", 2022: "$8.00"}, {2020: "100.8", 2021: "100.0", 2022: "100.0"}
    )
    new = per_share(
        {2021: "$1.81", 2022: "$2.00", 2023: "$1.57"}, {2021: "400.0", 2022: "400.0", 2023: "400.0"}
    )
    ranking = insightrank.rank(write(2023, rows=new), history=write(2022, rows=old))
    assert ranking.since.dropna().tolist() == ["split"]
    assert "4-for-1 split" in since(ranking, "split")[0]
    assert row(ranking, "Diluted earnings per share").figures == [1.8, 1.81, 2.0, 1.57]


def test_the_command_says_which_filings_it_read(write, run, tmp_path):
    earlier, now = write(2022, WARRANTY), write(2023)
    status, out, error = run(now, "--history", tmp_path)
    assert status == 0
    assert "Read with the 10-K for the period ended December 31, 2022" in out
    assert "Since the last filing" in out
    assert f"history: {earlier}" in error
    records = json.loads(run(now, "--history", earlier, "--format", "json")[1])
    assert [own["since"] for own in records if own["rank"] is None] == ["passed over"]


def test_a_history_that_is_missing_or_would_be_written_over_is_refused(write, run, tmp_path):
    earlier, now = write(2022), write(2023)
    assert "is not a file or a folder" in run(now, "--history", tmp_path / "nowhere")[2]
    before = earlier.read_bytes()
    assert run(now, "--history", earlier, "-o", earlier)[0] == 1
    assert earlier.read_bytes() == before


def test_a_reports_earlier_edition_is_found_by_its_rows(tmp_path):
    def edition(year, title, text):
        rows = "".join(
            f"<tr><td>{name}</td><td>{base + 7 * (year - 2021)}</td><td>{base + 7 * (year - 2020)}</td></tr>"
            for name, base in zip(title.split(), (410, 520, 630), strict=True)
        )
        path = tmp_path / f"{title[:4]}{year}.html"
        head = (
            f"<caption>Visitors to {title}</caption><tr><th>Park</th><th>{year - 1}</th><th>{year}</th></tr>"
        )
        path.write_text(f"<html><body><table>{head}{rows}</table><p>{text}</p></body></html>")
        return path

    earlier = edition(
        2022, "Ashdown Birchfield Cresswell", "The park at Birchfield had 534 visitors in 2022."
    )
    edition(2021, "Dunmere Elmstow Fenwick", "The park at Fenwick had 637 visitors in 2021.")
    now = edition(2023, "Ashdown Birchfield Cresswell", "The season was wet.")
    ranking = insightrank.rank(now, None, history=tmp_path)
    assert ranking.attrs["notes"][0] == f"history: {earlier}"
    assert row(ranking, "Birchfield").previous_state == "quoted"


def test_a_row_that_was_split_in_two_is_told_as_that(write):
    whole = {year: ROWS["Cost of revenue"][year] + 345 for year in REVENUE}
    earlier = write(2022, rows={"Cost of revenue": whole})
    now = write(2023, rows={"Freight": dict.fromkeys(REVENUE, 345)})
    (revised,) = since(insightrank.rank(now, history=earlier), "revised")
    assert revised.endswith("gave $1.96 billion. The difference equals the row “Freight”.")


def test_a_note_says_when_nothing_clearly_differs(write):
    ranking = insightrank.rank(write(2023), history=write(2022))
    assert "found no clear difference from the earlier filings" in ranking.attrs["notes"]
