"""Whether `rank` finds the sentence that explains a change, when the text has no figures to go by.

    python -m benchmarks.explanations FOLDER [--part test|validation] [--limit N]

A row counts when the matcher of figures alone, without the linker, is sure that a sentence quotes it and that
sentence gives a cause. All figures but years then leave the running text, and the row is looked up.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import typer

from benchmarks.answer_key import filings
from insightrank.brief.compose import compose
from insightrank.brief.items import BriefSettings
from insightrank.document import Document
from insightrank.evaluation.split import part_of
from insightrank.insights.candidates import find_insights
from insightrank.labels.assign import find_mentions
from insightrank.labels.facts import copy_groups, find_facts
from insightrank.labels.grounded import find_claims, match_figures
from insightrank.labels.linker.examples import SURE_POINTS
from insightrank.labels.linker.prose import Prose
from insightrank.parse.quoted_figures import find_figures
from insightrank.parse.words import lower_in_place
from insightrank.read.files import read_file

LETTERS = re.compile(r"[^a-z]+")
LARGE = 1e9  # revenue or assets


def without_figures(text: str) -> str:
    for figure in reversed(find_figures(lower_in_place(text))):
        text = text[: figure.start] + text[figure.end :]
    return " ".join(text.split()) or "-"


def verdicts(document: Document, insights: pa.Table) -> dict[str, Counter[str]]:
    """One for each figure that is quoted with a cause, however many tables print it."""
    prose, (facts, places) = Prose(document), find_facts(document, insights)
    sentences, group = list(prose.with_figures.values()), copy_groups(facts)
    explains = {id(sentence) for place, sentence in prose.with_figures.items() if place in prose.causes}
    claims = sorted(
        find_claims(facts, sentences, match_figures(facts, sentences)), key=lambda own: own.points
    )
    wanted = {
        group[own.fact]: own for own in claims if own.points >= SURE_POINTS and id(own.sentence) in explains
    }
    texts = pa.array([without_figures(text) for text in document.paragraphs["text"].to_pylist()], pa.string())
    blind = replace(document, paragraphs=document.paragraphs.set_column(2, "text", texts))
    mentions, counts = (
        find_mentions(blind, insights),
        {"every row": Counter[str](), "top ten": Counter[str]()},
    )
    shown_ids = {item.insight.id for item in compose(blind, BriefSettings()).items}
    top = {
        group[place]
        for place, own in zip(places, insights["id"].to_pylist(), strict=True)
        if own in shown_ids
    }
    for number, claim in wanted.items():
        mention = mentions[places.index(claim.fact)]
        shown = LETTERS.sub("", f"{mention.sentence} {mention.explanation}".lower())
        is_same = LETTERS.sub("", without_figures(claim.sentence.text).lower()) in shown
        verdict = "the same sentence" if is_same else "another" if mention.sentence else "nothing"
        for name in ["every row", *["top ten"] * (number in top)]:
            counts[name][verdict] += 1
    return counts


def is_large(document: Document) -> bool:
    cells = document.cells.select(["line", "value"]).to_pylist()
    return any(cell["line"] in ("revenue", "total assets") and cell["value"] > LARGE for cell in cells)


def report(counts: dict[str, Counter[str]]) -> None:
    for name, own in counts.items():
        shares = (
            f"{key} {own[key] / max(own.total(), 1):.3f}"
            for key in ("the same sentence", "another", "nothing")
        )
        print(f"{name}, {own.total():,} rows: {', '.join(shares)}")


def main(folder: Path, part: str = "test", limit: int | None = None) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for path in [path for path in filings(folder, "all", "*/*") if part_of(path.parent.name) == part][:limit]:
        (document,) = read_file(path)
        if len(insights := find_insights(document)):
            for name, found in verdicts(document, insights).items():
                counts[name] += found
                counts[f"{name}, large filers"] += found if is_large(document) else Counter()
    report(counts)


if __name__ == "__main__":
    typer.run(main)
