"""The context ranker against TAR, boosted trees and the baselines, on companies and games not trained on."""

from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from experiments.lab import Games, Lab, Result, Resume
from experiments.reports import cross_validate
from experiments.sweeps import sweeps
from experiments.tables import comparison, markdown, per_table
from experiments.trees import lambdamart_predictions
from experiments.variants import SEEDS, SIGNIFICANCE, SIMPLE, TAR
from stages.shared.command import run

SWITCHES = ("memory", "history", "semantics", "cnn")


def seeded(lab: Lab, name: str, corpus: str, changes: dict[str, Any], seeds: tuple[int, ...]) -> list[Result]:
    return [lab.run(f"{name}-{seed}", corpus, changes | {"seed": seed}) for seed in seeds]


def context_and_trees(lab: Lab, corpus: str, seeds: tuple[int, ...]) -> dict[str, list[Result]]:
    runs: dict[str, list[Result]] = {"Context ranker": [], "LambdaMART": []}
    for seed in seeds:
        runs["Context ranker"] += seeded(lab, f"{corpus}-context", corpus, {}, (seed,))
        trees = partial(lambdamart_predictions, seed=seed)
        runs["LambdaMART"].append(lab.score(f"{corpus}-trees-{seed}", corpus, trees))
    return runs


def table(runs: dict[str, list[Result]], lead: str, others: list[str]) -> str:
    first = next(iter(runs.values()))
    rankings = {name: per_table(results) for name, results in runs.items()}
    rankings |= {name: per_table(first, ranking) for name, ranking in (SIMPLE | SIGNIFICANCE).items()}
    counts = first[0].details["primary"]
    return (
        f"{counts['lists']} test tables of {counts['groups']} groups\n\n{comparison(rankings, lead, others)}"
    )


def beyond_one_table(runs: dict[str, list[Result]]) -> str:
    """P@1 over all insights, P@10 over whole filings, and calibration."""

    def row(results: list[Result], ranking: str) -> list[str]:
        details = [result.details for result in results]
        figures = [
            [own["all_insights"][ranking]["P@1"]["mean"] for own in details],
            [own["whole_documents"][ranking]["P@10"]["mean"] for own in details],
            *([own["calibration"][ranking][name] for own in details] for name in ("error", "brier")),
        ]
        return [f"{mean(own):.3f}" for own in figures]

    rows = {name: row(results, "model") for name, results in runs.items() if name != "LambdaMART"}
    rows["Header look-up"] = row(runs["Context ranker"], "header_lookup")
    return markdown(["P@1, all insights", "P@10, whole filings", "Calibration error", "Brier score"], rows)


def by_history(runs: dict[str, list[Result]]) -> str:
    """The tables of filings that have an earlier one, and the ranker with and without its history."""
    rankings = {name: per_table(runs[name]) for name in ("Context ranker", "LambdaMART")}
    rankings["Last time's label"] = per_table(runs["Context ranker"], "last_label")
    remembering = {name: own[own["has_history"] > 0] for name, own in rankings.items()}
    parts = [result.details["history"] for result in runs["Context ranker"]]
    rows = {
        name.capitalize(): [
            f"{parts[0][name]['tables']:,}",
            *(f"{mean(own[name][metric]['mean'] for own in parts):.3f}" for metric in ("P@1", "P@10")),
            f"{mean(own[name]['calibration']['error'] for own in parts):.3f}",
        ]
        for name in parts[0]
    }
    header = ["Tables", "P@1", "P@10, whole filings", "Calibration error"]
    return f"{comparison(remembering, 'P@1', ['P@3', 'NDCG@5'])}\n{markdown(header, rows)}"


def filings(lab: Lab) -> str:
    runs = context_and_trees(lab, "sec", SEEDS)
    # A TAR takes three times as long to train, and its seeds differ by far less than it trails.
    runs |= {name: seeded(lab, f"sec-{name}", "sec", changes, SEEDS[:1]) for name, changes in TAR.items()}
    return f"{table(runs, 'P@1', ['P@3', 'mAP@5', 'NDCG@5'])}\n{by_history(runs)}\n{beyond_one_table(runs)}"


def ablations(lab: Lab) -> str:
    changes: dict[str, dict] = {"context": {}} | {
        f"no-{switch}": {f"model.{switch}": False} for switch in SWITCHES
    }
    rankings = {
        name: per_table(seeded(lab, f"sec-{name}", "sec", own, SEEDS[:1])) for name, own in changes.items()
    }
    return comparison(rankings, "P@1", ["NDCG@5"])


def similarity(lab: Lab) -> str:
    results = seeded(lab, "sec-similarity", "sec", {"label.method": "similarity"}, SEEDS)
    return table({"Context ranker": results}, "P@1", ["P@3", "NDCG@5"])


def box_scores(lab: Lab) -> str:
    return table(context_and_trees(lab, "sbnation", SEEDS), "R-precision", ["P@1", "P@3"])


def results(corpora: Path, resume: Resume = False, games: Games = None) -> None:
    lab = Lab("results", corpora, resume=resume, games=games)
    for part in (filings, ablations, sweeps, similarity, box_scores, cross_validate):
        print(f"## {part.__name__}\n\n{part(lab)}", flush=True)


if __name__ == "__main__":
    run(results)
