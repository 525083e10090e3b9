"""Pairs of an insight and a sentence to be read, and the verdicts on those that have been.

Only identifiers and verdicts are stored, so the filings' text stays out of the project.
"""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from benchmarks.label_audit.corpus import Filing

VERDICTS = Path(__file__).with_name("verdicts.csv")
FIELDS = ("pair", "document", "insight", "verdict")


@dataclass(frozen=True)
class Pair:
    document: str
    insight: str
    question: str  # "quotes" or "says"; docs/reference/labels.md defines each
    subject: str  # the row's label and figures, which outlast a change in how tables are numbered
    description: str
    sentence: str
    score: float

    @classmethod
    def of(cls, filing: Filing, row: dict[str, Any], question: str) -> Pair:
        subject = f"{row['subject']} {row['values'][-2:]} {filing.document.cells['text'][row['focus']]}"
        sentence = row["sentence"] or ""
        return cls(filing.name, row["id"], question, subject, row["description"], sentence, row["match"])

    @property
    def key(self) -> str:
        return _digest(self.document, self.question, self.subject, self.sentence)


def sample(pairs: Iterable[Pair], size: int) -> list[Pair]:
    """A uniform sample, copies counted once, that stays nearly the same when a few labels change."""
    distinct = {pair.key: pair for pair in pairs}
    return sorted(distinct.values(), key=lambda pair: _digest(pair.document, pair.subject))[:size]


def read_verdicts() -> dict[str, str]:
    with VERDICTS.open(encoding="utf-8", newline="") as file:
        return {row["pair"]: row["verdict"] for row in csv.DictReader(file)}


def write_unread(pairs: Iterable[Pair], path: Path) -> None:
    """Fill in `verdict` with yes, copy or no, and add the first four columns to verdicts.csv."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*FIELDS, "question", "description", "sentence"])
        for pair in {pair.key: pair for pair in pairs}.values():
            writer.writerow(
                [pair.key, pair.document, pair.insight, "", pair.question, pair.description, pair.sentence]
            )


def _digest(*parts: str) -> str:
    return sha256("\n".join(parts).encode()).hexdigest()[:12]
