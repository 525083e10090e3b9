"""The filings that the audit reads, and their labels."""

import random
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import pyarrow as pa

from insightrank.document import Document
from insightrank.insights.candidates import find_insights
from insightrank.labels.assign import LabelSettings, label_insights
from insightrank.read.files import read_file
from insightrank.text.sentences import split_sentences

METHODS = {
    "grounded": LabelSettings("grounded"),
    "Sim_s+h": LabelSettings("similarity", "s+h"),
    "Sim_s": LabelSettings("similarity", "s"),
}


@dataclass(frozen=True)
class Filing:
    """A document (a report or a game too) with what its labels are made from."""

    path: Path
    document: Document
    insights: pa.Table
    sentences: pa.Table

    @classmethod
    def read(cls, path: Path) -> Filing:
        document = next(iter(read_file(path)))
        return cls(path, document, find_insights(document), split_sentences(document)[0])

    @property
    def name(self) -> str:
        return f"{self.path.parent.name}/{Path(self.document.name).name}"

    def rows(self, method: str) -> list[dict[str, Any]]:
        return self.join(label_insights(self.document, self.insights, self.sentences, METHODS[method]))

    def join(self, labels: pa.Table) -> list[dict[str, Any]]:
        """Each primary insight with its label, and its `place` among all the insights."""
        insights = self.insights.select(
            ["id", "table", "primary", "focus", "subject", "header", "values", "description"]
        ).to_pylist()
        pairs = enumerate(zip(insights, labels.to_pylist(), strict=True))
        return [insight | label | {"place": place} for place, (insight, label) in pairs if insight["primary"]]


def part_of(name: str) -> Literal["tuning", "held-out"]:
    """The rules are written while reading one half of the companies or reports, and measured on the other."""
    return "held-out" if zlib.crc32(name.encode()) % 2 else "tuning"


def one_filing_a_company(folder: Path, part: str) -> list[Path]:
    """In a fixed, shuffled order."""
    companies = sorted(path for path in folder.iterdir() if path.is_dir() and part_of(path.name) == part)
    chance = random.Random(0)
    chance.shuffle(companies)
    return [chance.choice(sorted(company.iterdir())) for company in companies]
