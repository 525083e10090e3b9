"""Train the shipped models with the default parameters, and put them in the package."""

import shutil
from pathlib import Path

from experiments.lab import ROOT, Games, Lab
from stages.shared.command import run

MODELS = {"sec": "filings", "sbnation": "games", "reports": "reports"}


def weights(corpora: Path, games: Games = None) -> None:
    lab = Lab("results", corpora, games=games)
    for corpus, name in MODELS.items():
        details = lab.run(f"shipped-{name}", corpus).details["primary"]
        shutil.copy(
            lab.data(corpus) / "model.safetensors", ROOT / f"src/insightrank/models/{name}.safetensors"
        )
        print(
            f"{name}: P@1 {details['model']['P@1']['mean']:.3f} on {details['lists']} test tables", flush=True
        )


if __name__ == "__main__":
    run(weights)
