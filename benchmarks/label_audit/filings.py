"""One pass over the filings: what can be counted, and the pairs that have to be read."""

import dataclasses
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import pyarrow as pa

from benchmarks.label_audit.corpus import METHODS, Filing
from benchmarks.label_audit.pairs import Pair
from benchmarks.label_audit.tagged import tagged_mentions
from insightrank.labels.assign import label_insights
from insightrank.parse.periods import YEAR
from insightrank.ranking.predict import ranker_for, score_insights
from insightrank.text.normalise import report_year
from insightrank.text.sentences import split_sentences

Row = dict[str, Any]  # of INSIGHTS and LABELS together
Top = dict[tuple[str, str], list[Pair]]  # a table's top insights, by ranking and method

SIMILAR = 0.5  # the score from which a similarity label counts as a positive
RANKINGS = ("probability", "significance")
TOP = 5


class Audit:
    def __init__(self) -> None:
        self.counts: Counter[tuple[str, str]] = Counter()  # by method and what is counted
        self.seconds: dict[str, float] = defaultdict(float)
        self.pairs: dict[str, list[Pair]] = defaultdict(list)  # by what they test
        self.tables: dict[Pair, Top] = {}  # by the first row

    def add(self, filing: Filing, stranger: Filing, is_test: bool) -> None:
        """Audit one filing. `stranger` lends its text; `is_test` when the ranker never saw the company."""
        rows = self._timed_rows(filing)
        tagged = list(tagged_mentions(filing))
        swapped = _with_borrowed_text(filing, stranger)
        for method, own in rows.items():
            positive = {row["focus"]: row["label"] >= SIMILAR for row in own}
            for mention in tagged:
                found = [positive[focus] for focus in mention.focuses if focus in positive]
                self.counts[method, "tagged" if found else "tagged, no insight"] += 1
                self.counts[method, "recalled"] += bool(found) and all(found)
            self.counts[method, "rows"] += len(own)
            self.counts[method, "positive"] += sum(positive.values())
            self.counts[method, "chance"] += sum(row["label"] >= SIMILAR for row in swapped.rows(method))
            self.pairs[method] += [_pair(filing, row, method) for row in own if row["label"]]
        if is_test:
            self.tables.update(_top_insights(filing, rows))

    def _timed_rows(self, filing: Filing) -> dict[str, list[Row]]:
        start = time.process_time()
        sentences, _ = split_sentences(filing.document)
        self.seconds["sentences"] += time.process_time() - start
        rows = {}
        for method, settings in METHODS.items():
            start = time.process_time()
            labels = label_insights(filing.document, filing.insights, sentences, settings)
            self.seconds[method] += time.process_time() - start
            rows[method] = filing.join(labels)
        return rows


def _pair(filing: Filing, row: Row, method: str) -> Pair:
    return Pair.of(filing, row, "quotes" if method == "grounded" else "says")


def _with_borrowed_text(filing: Filing, stranger: Filing) -> Filing:
    """Another company's text, with its years moved to this filing's so that no match fails on them."""
    own, theirs = report_year(filing.document), report_year(stranger.document)
    shift, paragraphs = own - theirs if own and theirs else 0, stranger.document.paragraphs
    texts = [
        YEAR.sub(lambda year: str(int(year[0]) + shift), text) for text in paragraphs["text"].to_pylist()
    ]
    paragraphs = paragraphs.set_column(
        paragraphs.schema.get_field_index("text"), "text", pa.array(texts, pa.string())
    )
    document = dataclasses.replace(filing.document, paragraphs=paragraphs)
    return dataclasses.replace(filing, document=document, sentences=split_sentences(document)[0])


def _top_insights(filing: Filing, rows: dict[str, list[Row]]) -> Iterator[tuple[Pair, Top]]:
    """For each table that the rankers are evaluated on, its top insights with each method's sentence."""
    scores = score_insights(filing.document, filing.insights, ranker_for(filing.document)).to_pylist()
    for _, numbered in groupby(enumerate(rows["grounded"]), key=lambda entry: entry[1]["table"]):
        table = dict(numbered)
        if len(table) < TOP or len({row["label"] for row in table.values()}) < 2:
            continue
        shuffled = random.Random(0).sample(list(table), len(table))
        top = {}
        for ranking in RANKINGS:
            score = {number: scores[row["place"]][ranking] or 0 for number, row in table.items()}
            best = sorted(shuffled, key=score.__getitem__, reverse=True)[:TOP]
            for method in ("grounded", "Sim_s+h"):
                top[ranking, method] = [Pair.of(filing, rows[method][number], "says") for number in best]
        yield Pair.of(filing, table[min(table)], "says"), top
