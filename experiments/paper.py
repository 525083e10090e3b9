"""Tables 4 and 6 of Zeng et al. (2019), rerun, beside the published figures."""

from pathlib import Path

from experiments.lab import ROOT, Games, Lab, Resume
from experiments.tables import markdown, per_table
from experiments.variants import SIGNIFICANCE, SIMPLE, TAR
from insightrank.evaluation.report import GAME_METRICS, PAPERS_MAP
from stages.shared.command import run

Published = dict[str, tuple[float, ...]]

TABLE_4_METRICS = ("P@1", "P@3", "P@5", *PAPERS_MAP, "NDCG@3", "NDCG@5")
TABLE_4: Published = {
    "Sig_table": (0.098, 0.246, 0.399, 0.474, 0.624, 0.646, 0.688),
    "Sig_dataset": (0.107, 0.249, 0.408, 0.473, 0.621, 0.649, 0.692),
    "Sig_cluster": (0.110, 0.261, 0.416, 0.481, 0.632, 0.658, 0.703),
    "TAR_cnn": (0.118, 0.278, 0.444, 0.525, 0.686, 0.738, 0.757),
    "TAR_semantics": (0.162, 0.411, 0.605, 0.668, 0.756, 0.799, 0.815),
    "TAR_memory": (0.170, 0.425, 0.626, 0.684, 0.772, 0.812, 0.829),
}
TABLE_6: Published = {
    "Sig_cluster": (0.503, 0.513),
    "TAR_semantics": (0.788, 0.754),
    "TAR_memory": (0.797, 0.759),
}


def rerun(
    lab: Lab,
    corpus: str,
    metrics: tuple[str, ...],
    published: Published,
    changes: dict[str, int],
) -> str:
    results = {name: lab.run(f"{corpus}-{name}", corpus, own | changes) for name, own in TAR.items()}
    last = [results["TAR_memory"]]
    rankings = {name: per_table(last, ranking) for name, ranking in (SIMPLE | SIGNIFICANCE).items()}
    rankings |= {name: per_table([result]) for name, result in results.items()}
    rows = {}
    for name, scores in rankings.items():
        theirs = dict(zip(metrics, (f" ({figure:.3f})" for figure in published.get(name, ())), strict=False))
        rows[name] = [f"{scores[metric].mean():.3f}{theirs.get(metric, '')}" for metric in metrics]
    heading = f"{corpus}, {len(scores)} test tables; published figures in brackets"
    return f"{heading}\n\n{markdown(list(metrics), rows)}"


def paper(corpora: Path, resume: Resume = False, games: Games = None) -> None:
    lab = Lab("paper", corpora, ROOT / "experiments" / "paper.yaml", resume, games)
    print(rerun(lab, "sec", TABLE_4_METRICS, TABLE_4, {}), flush=True)
    print(rerun(lab, "sbnation", GAME_METRICS, TABLE_6, {"model.vocabulary": 900}))


if __name__ == "__main__":
    run(paper)
