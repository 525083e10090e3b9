"""Train the shipped models with the default parameters, and put them in the package.

Each learns from what those before it read: the model of rows (`experiments.rows`), the linker, the rankers,
and with the ranker of filings the order of a brief.
"""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from experiments.lab import ROOT, Games, Lab
from stages.shared.command import run

RANKERS = {"filings": "sec", "games": "sbnation", "reports": "reports"}
SHIPPED = ROOT / "src/insightrank/models"
Only = Annotated[list[str] | None, typer.Option(help="linker, filings, games or reports. May be repeated.")]


def weights(corpora: Path, games: Games = None, only: Only = None) -> None:
    for name in only or ("linker", *RANKERS):
        lab = Lab("results", corpora, games=games)  # anew, with the models shipped so far
        if name == "linker":
            print(f"linker: {lab.link()}", flush=True)
            trained = lab.data("sec") / "linker.safetensors"
        else:
            details = lab.run(f"shipped-{name}", RANKERS[name]).details["primary"]
            first = details["model"]["P@1"]["mean"]
            print(f"{name}: P@1 {first:.3f} on {details['lists']} test tables", flush=True)
            trained = lab.data(RANKERS[name]) / "model.safetensors"
        if name == "filings":
            print(f"order: {lab.brief()}", flush=True)
            shutil.copyfile(lab.data("sec") / "order.json", SHIPPED / "order.json")
        shutil.copyfile(trained, SHIPPED / f"{name}.safetensors")


if __name__ == "__main__":
    run(weights)
