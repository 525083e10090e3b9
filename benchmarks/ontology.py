"""Cross-validate ontology inference on DART and T2Dv2; with --save, refit the shipped model.

python -m benchmarks.ontology CORPUS/triples [--save]
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
import typer

from insightrank.rdf.features import describe
from insightrank.rdf.fit import Example, fit
from insightrank.rdf.gold import Gold, edge_hits, poster_ontology, read_gold
from insightrank.rdf.infer import infer_ontology
from insightrank.rdf.model import SHIPPED
from insightrank.rdf.ontology import Ontology
from insightrank.rdf.table import CONTEXT, TITLE

FOLDS = 5
SHUFFLES = 3
RESERVED = 3  # every third table was not scored while features and settings were chosen


def as_example(gold: Gold) -> Example:
    place = {name: n for n, name in enumerate(gold.table.names)} | {TITLE: -2, CONTEXT: -1}
    parents = {place[column]: place[parent or CONTEXT] for column, parent in gold.parents.items()}
    return Example(describe(gold.table), parents, place[gold.subject] if gold.subject else None)


def cross_validate(golds: Sequence[Gold], group: Callable[[int], object], shuffle: int) -> list[Ontology]:
    """Each table's ontology, from a model that saw no table of its group."""
    examples = [as_example(gold) for gold in golds]
    folds = [crc32(f"{shuffle} {group(n)}".encode()) % FOLDS for n in range(len(golds))]
    models = [
        fit([e for e, own in zip(examples, folds, strict=True) if own != fold]) for fold in range(FOLDS)
    ]
    return [infer_ontology(gold.table, models[fold]) for gold, fold in zip(golds, folds, strict=True)]


def accuracy(golds: Sequence[Gold], runs: Sequence[Sequence[Ontology]], places: Sequence[int]) -> str:
    """The share that is right, averaged over the runs, with a 95% interval from resampling tables."""

    def hits(gold: Gold, inferred: Ontology) -> list[bool]:
        return [next(iter(inferred)) == gold.subject] if gold.subject else edge_hits(gold, inferred)

    right = np.array([np.mean([sum(hits(golds[n], run[n])) for run in runs]) for n in places])
    known = np.array([len(hits(golds[n], runs[0][n])) for n in places])
    draws = np.random.default_rng(0).integers(len(places), size=(2000, len(places)))
    low, high = np.percentile(right[draws].sum(axis=1) / known[draws].sum(axis=1), [2.5, 97.5])
    return f"{right.sum() / known.sum():.3f} ({low:.2f}-{high:.2f})"


def main(corpus: Path, save: bool = False) -> None:
    dart = read_gold(corpus / "ontologies.jsonl")
    golds = [*dart, *read_gold(corpus / "t2dv2_subject_columns.jsonl")]
    sets = {"DART edges": range(len(dart)), "T2Dv2 subjects": range(len(dart), len(golds))}
    groups: dict[str, Callable[[int], object]] = {
        "table": int,
        "header": lambda n: str(golds[n].table.names).lower(),
    }
    methods = {"poster's heuristic": [[poster_ontology(gold.table) for gold in golds]]}
    for name, group in groups.items():
        methods[f"model, folds by {name}"] = [cross_validate(golds, group, n) for n in range(SHUFFLES)]
    for name, places in sets.items():
        print(f"{name:<28}{'all':<20}reserved third")
        for method, runs in methods.items():
            reserved = places[RESERVED - 1 :: RESERVED]
            print(f"  {method:<26}{accuracy(golds, runs, places):<20}{accuracy(golds, runs, reserved)}")
    if save:
        SHIPPED.write_bytes(fit([as_example(gold) for gold in golds]).to_bytes())


if __name__ == "__main__":
    typer.run(main)
