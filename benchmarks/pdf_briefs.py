"""Whether the briefs of PDFs have their headlines, and whether these agree with their HTML twins'.

python -m benchmarks.pdf_briefs PDFS FILINGS
"""

import warnings
from pathlib import Path

import typer

import insightrank
from benchmarks.pdf_key import find_twins
from insightrank.finance.headline_lines import ORDER
from insightrank.finance.lines import INTEREST, NET, REVENUE


def headlines(path: Path) -> dict[str, tuple[object, ...]]:
    """Each printed headline's figures and period."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        brief = insightrank.rank(path)
    return {
        row["headline"]: (tuple(row["values"]), str(row["period_end"]), str(row["period_months"]))
        for row in brief.to_dict("records")
        if row["headline"] in ORDER
    }


def main(pdfs: Path, folder: Path) -> None:
    own = {path: headlines(path) for path in sorted(pdfs.glob("*.pdf"))}
    whole = sum(NET in found and (REVENUE in found or INTEREST in found) for found in own.values())
    print(f"{whole} of {len(own)} PDFs have their top line and net income")
    twins = {pdf: headlines(html) for pdf, html in find_twins(pdfs, folder)}
    pairs = [
        (pdf, name, own[pdf].get(name), figures) for pdf in twins for name, figures in twins[pdf].items()
    ]
    print(f"{sum(pair[2] == pair[3] for pair in pairs)} of the {len(pairs)} in {len(twins)} twins agree")
    print(
        f"{sum(len(own[pdf].keys() - twins[pdf].keys()) for pdf in twins)} more are only in the PDF's brief"
    )
    for pair in pairs:
        if pair[2] != pair[3]:
            print(*pair)


if __name__ == "__main__":
    typer.run(main)
