"""InsightBench's planted findings in the top five, and the share of R's data sets that get an answer.

python -m benchmarks.real_tables CORPORA/tables [--show]
"""

import re
from pathlib import Path

import typer

import insightrank

TOP = 5
# For each table, the first of its authors' findings that claims a difference, as a sentence would tell it.
MAIN_FINDINGS = {
    1: r"^Hardware accounted|^Category is Hardware",
    3: r"^Assigned to is Fred Luddy",
    5: r"^Days from opened to closed averaged [\d.]+ for Hardware",
    7: r"^Assigned to is Beth Anglin|assigned to is Beth Anglin (?:rose|trended up)",
    9: r"Hardware spiked .* August",
    11: r"days from opened to closed for Hardware (?:rose|trended up|stepped up)",
    13: r"^The number of records (?:trended up|rose in every)",
    15: r"^Assigned to is (?:Luke Wilson|Beth Anglin)",
    17: r"^Cost averaged [\d,.]+ per record in HR",
    19: r"in IT were declined",
    21: r"start date.* declined",  # which needs a second table
    23: r"^Amount averaged [\d,.]+ per record in Product Management",
    25: r"^Days from .* where amount is|^Amount averaged .* where days from",
    27: r"managers .* IT\b",
    29: r"for Cost Reduction were completed",
    31: r"^Days from start to end averaged [\d.]+ in Finance",
    33: r"^Days from start to end averaged [\d.]+ in Finance",
}


def told(path: Path) -> list[str]:
    try:
        return insightrank.rank(path, TOP)["description"].tolist()
    except insightrank.InputError:
        return []


def main(tables: Path, show: bool = False) -> None:
    hits = 0
    for number, finding in MAIN_FINDINGS.items():
        sentences = told(tables / f"insightbench/flag-{number}.csv")
        hits += (is_hit := any(re.search(finding, text) for text in sentences))
        if show and not is_hit:
            print(f"flag-{number}", *sentences, sep="\n    ")
    print(f"InsightBench: the main finding is in the top {TOP} for {hits} of {len(MAIN_FINDINGS)} tables")
    if not show:
        answered = [bool(told(path)) for path in sorted((tables / "rdatasets").glob("*.csv"))]
        print(f"R data sets: {sum(answered)} of {len(answered)} get an answer")


if __name__ == "__main__":
    typer.run(main)
