"""A small fictional filing, written here so that each test can say what it expects of it."""

from html import escape

import pytest

INCOME = {
    "Total revenue": ["$3,100", "$2,758", "$2,500"],
    "Cost of revenue": ["1,900", "1,610", "1,500"],
    "Restructuring charges": ["150", "20", "35"],
    "Licence fees": ["0.2", "0.1", "0.1"],
    "Operating income (loss)": ["(120)", "(100)", "90"],
    "Net income (loss)": ["$(140)", "$60", "$70"],
    "Basic earnings (loss) per share": ["$(1.40)", "$0.61", "$0.72"],
    "Diluted earnings (loss) per share": ["$(1.40)", "$0.60", "$0.70"],
}
BALANCES = {
    "Inventories": ["$700", "$400"],
    "Long-term debt": ["2,400", "900"],
    "Total liabilities": ["4,700", "2,100"],
}
CASH = {
    "Net cash used in operating activities": ["$(260)", "$(210)"],
    "Purchases of equipment": ["(330)", "(180)"],
}
TEXT = [
    "Total revenue increased 12.4% to $3.1 billion in 2023, as more customers moved to the hosted service.",
    "Restructuring charges increased because the company closed two of its older plants during the year.",
]


def table(title, columns, rows, over="Year Ended December 31,"):
    head = f'<tr><td></td><td colspan="{len(columns)}">{over}</td></tr>' if over else ""
    lines = [["", *columns], *([label, *figures] for label, figures in rows.items())]
    body = "".join(f"<tr>{''.join(f'<td>{escape(text)}</td>' for text in line)}</tr>" for line in lines)
    return (
        f"<p><b>{escape(title)}</b></p><p>(in millions, except per share data)</p><table>{head}{body}</table>"
    )


@pytest.fixture
def html_table():
    return table


@pytest.fixture
def write_filing(tmp_path):
    def write(*parts, form="10-K", period="fiscal year ended December 31, 2023"):
        cover = f"<p>SECURITIES AND EXCHANGE COMMISSION</p><p>FORM {form}</p><p>For the {period}</p>"
        path = tmp_path / "filing.htm"
        path.write_text(f"<html><body>{cover}{''.join(parts)}</body></html>", encoding="utf-8")
        return str(path)

    return write


@pytest.fixture
def annual_report(write_filing):
    def write(*more_text, **more_income):
        years = ["2023", "2022", "2021"]
        return write_filing(
            "<p><b>Item 7. Management's Discussion and Analysis</b></p>",
            *(f"<p>{text}</p>" for text in (*TEXT, *more_text)),
            table("Results of Operations", years, dict(list(INCOME.items())[:3])),
            table(
                "Cloud Segment",
                years[:2],
                {"Revenue": ["$1,240", "$800"], "Operating income": ["310", "150"]},
            ),
            "<p><b>Item 8. Financial Statements and Supplementary Data</b></p>",
            table("Consolidated Statements of Operations", years, INCOME | more_income),
            table("Consolidated Balance Sheets", years[:2], BALANCES, over="December 31,"),
            table("Consolidated Statements of Cash Flows", years[:2], CASH),
        )

    return write


@pytest.fixture
def run(monkeypatch, capfd):
    """Runs `insightrank rank`, and returns (status, standard output, standard error)."""
    from insightrank.cli.app import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["insightrank", "rank", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capfd.readouterr())

    return run
