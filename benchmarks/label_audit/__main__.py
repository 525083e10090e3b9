"""python -m benchmarks.label_audit CORPORA [--plot docs/reference/label-accuracy.png] [--unread pairs.csv]"""

import gc
from itertools import islice
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from scipy.stats import binomtest

from benchmarks.label_audit import plot
from benchmarks.label_audit.corpus import METHODS, Filing, one_filing_a_company
from benchmarks.label_audit.filings import Audit, Top
from benchmarks.label_audit.marks import marked_rows
from benchmarks.label_audit.pairs import Pair, read_verdicts, sample, write_unread
from insightrank.evaluation.split import part_of as ranker_part
from insightrank.insights.candidates import find_insights
from insightrank.read.files import read_file
from insightrank.text.sentences import split_sentences

SAMPLES = {"grounded": 300, "Sim_s+h": 90, "Sim_s": 90, "games": 100}
TABLES = 50
GAMES = 200


def main(
    corpora: Annotated[Path, typer.Argument(help="Holds sec/, games/, reports/ and report-marks.jsonl.")],
    part: Annotated[str, typer.Option(help="held-out, or tuning while you change the rules.")] = "held-out",
    figure: Annotated[Path | None, typer.Option("--plot", help="Draw the paper's Figure 3 here.")] = None,
    unread: Annotated[Path | None, typer.Option(help="Write the pairs that lack a verdict here.")] = None,
) -> None:
    audit = _audit_filings(one_filing_a_company(corpora / "sec", part))
    audit.pairs["games"] = _game_pairs(corpora / "games" / "rebuilt" / "test.json")
    _report_marks(corpora, part)

    written = read_verdicts()
    verdicts = {key: verdict != "no" for key, verdict in written.items()}
    samples = {name: sample(audit.pairs[name], size) for name, size in SAMPLES.items()}
    accuracy = {}
    for name, pairs in samples.items():
        judged = [(pair.score, verdicts[pair.key]) for pair in pairs if pair.key in verdicts]
        right = sum(verdict for _, verdict in judged)
        print(f"{name}: right {_share(right, len(judged))}, {len(pairs) - len(judged)} unread")
        if copies := sum(written.get(pair.key) == "copy" for pair in pairs):
            print(
                f"  {copies} of them under another name; without those {_share(right - copies, len(judged))}"
            )
        if name in METHODS and len(judged) >= len(plot.GROUPS):
            accuracy[name] = plot.by_score(judged)
            print("  by score:", np.round(accuracy[name], 2))
    tables = [audit.tables[first] for first in sample(audit.tables, TABLES)]
    _report_table_5(tables, verdicts)
    if figure:
        plot.draw(accuracy, figure)
    if unread:
        groups = [*samples.values(), *(top for table in tables for top in table.values())]
        write_unread(
            (pair for group in groups for pair in group if pair.sentence and pair.key not in verdicts), unread
        )


def _audit_filings(paths: list[Path]) -> Audit:
    audit, stranger = Audit(), Filing.read(paths[-1])
    for path in paths:
        filing = Filing.read(path)
        audit.add(filing, stranger, ranker_part(path.parent.name) == "test")
        stranger = filing
        gc.freeze()  # or the growing lists of pairs would slow the collector, and so the steps being timed
    counts = audit.counts
    print(
        f"{len(paths)} filings; CPU ms each:",
        {step: round(1e3 * s / len(paths), 1) for step, s in audit.seconds.items()},
    )
    for method in METHODS:
        print(f"{method}: positive {_share(counts[method, 'positive'], counts[method, 'rows'])}")
        print(f"  recall {_share(counts[method, 'recalled'], counts[method, 'tagged'])}")
        print(f"  chance {_share(counts[method, 'chance'], counts[method, 'rows'])}")
    print(f"tagged in a cell that is no primary insight's focus: {counts['grounded', 'tagged, no insight']}")
    return audit


def _game_pairs(path: Path) -> list[Pair]:
    games = (
        Filing(path, game, find_insights(game), split_sentences(game)[0])
        for game in islice(read_file(path), GAMES)
    )
    return [Pair.of(game, row, "quotes") for game in games for row in game.rows("grounded") if row["label"]]


def _report_marks(corpora: Path, part: str) -> None:
    rows = list(marked_rows(corpora / "reports", corpora / "report-marks.jsonl", part))
    positive = [row for row in rows if row["label"]]
    found = {kind: sum(row[kind] for row in positive) for kind in ("marked", "printed")}
    print(
        f"{len({row['document'] for row in rows})} reports: marked {_share(found['marked'], len(positive))}"
    )
    for kind, count in found.items():
        print(f"  recall of {kind} cells {_share(count, sum(row[kind] for row in rows))}")


def _report_table_5(tables: list[Top], verdicts: dict[str, bool]) -> None:
    """An insight with no sentence counts as wrong, and so does one that is unread."""
    for key in tables[0] if tables else ():
        right = np.array([[verdicts.get(pair.key, False) for pair in table[key]] for table in tables])
        missing = sum(
            bool(pair.sentence) and pair.key not in verdicts for table in tables for pair in table[key]
        )
        shares = ", ".join(f"P@{k} {right[:, :k].mean():.3f}" for k in (1, 3, 5))
        print(f"Table 5, {len(tables)} tables by {key[0]}, {key[1]} sentences: {shares}; {missing} unread")


def _share(count: int, total: int) -> str:
    if not total:
        return "of none"
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count / total:.4f} ({count}/{total}; 95% {low:.3f}-{high:.3f})"


if __name__ == "__main__":
    typer.run(main)
