"""A scratch copy of the project for experiments, so that the checkout's parameters and lock stay put."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import pandas as pd
import typer

from insightrank.errors import require

ROOT = Path(__file__).resolve().parent.parent
COPIED = (
    "src",
    "stages",
    "data/linker-verdicts.csv",
    "dvc.yaml",
    ".dvc/config",
    ".dvc/.gitignore",
    ".dvcignore",
    ".gitignore",
)
Games = Annotated[Path | None, typer.Option(help="A folder of games, in place of CORPORA/games/rebuilt.")]
Resume = Annotated[bool, typer.Option(help="Keep the experiments that an interrupted run finished.")]


@dataclass(frozen=True)
class Result:
    """What the evaluate stage wrote for one experiment."""

    by_table: pd.DataFrame
    details: dict[str, Any]


class Lab:
    """`build/NAME`: a repository with the working tree's code. DVC reruns only what an experiment changes."""

    def __init__(
        self,
        name: str,
        corpora: Path,
        params: Path = ROOT / "params.yaml",
        resume: bool = False,
        games: Path | None = None,
    ) -> None:
        self.folder, self.corpora, self.params = ROOT / "build" / name, corpora.resolve(), params
        self.raw = {"sec": self.corpora / "sec", "reports": self.corpora / "reports"}
        self.raw["sbnation"] = (games or corpora / "games" / "rebuilt").resolve()
        require(
            (corpora / "sec").is_dir(),
            f"{corpora} has no folder sec; set CORPORA (see docs/reference/results.md)",
        )
        if not resume:
            shutil.rmtree(self.folder / "build", ignore_errors=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        for path in COPIED:
            (self.folder / path).parent.mkdir(exist_ok=True)
            if (ROOT / path).is_dir():
                shutil.rmtree(self.folder / path, ignore_errors=True)
                shutil.copytree(ROOT / path, self.folder / path, ignore=shutil.ignore_patterns("__pycache__"))
            else:
                shutil.copy(ROOT / path, self.folder / path)
        shutil.copy(params, self.folder / "params.yaml")
        self._call("git", "init", "--quiet")
        self._call("git", "config", "user.name", "insightrank")
        self._call("git", "config", "user.email", "lab@example.com")
        self._call("git", "add", "--all")
        self._call("git", "commit", "--quiet", "--allow-empty", "--message", "Copy the working tree")

    def data(self, corpus: str) -> Path:
        return self.folder / "data" / "processed" / corpus

    def run(
        self, name: str, corpus: str, changes: dict[str, Any] | None = None, always: bool = False
    ) -> Result:
        """Run the DVC experiment `name`: the lab's parameters with `changes`, on the real `corpus`.

        `always` runs it even if it has finished before, for callers that go on to read its data.
        """
        if self._done(name) and not always:
            return self._kept(name)
        print(f"experiment {name}", file=sys.stderr)
        shutil.copy(self.params, self.folder / "params.yaml")  # an experiment leaves its changes behind
        settings = {f"raw.{corpus}": str(self.raw[corpus]), **(changes or {})}
        options = [f"--set-param={key}={json.dumps(value)}" for key, value in settings.items()]
        self._call("dvc", "exp", "run", f"evaluate@{corpus}", "--quiet", "--name", name, *options)
        return self._keep(name, self.folder / "metrics" / corpus)

    def link(self) -> dict[str, Any]:
        """Train the linker on the real filings, and give its metrics."""
        return self._of_filings("link")

    def brief(self) -> dict[str, Any]:
        """Fit the order of a brief to the real filings' highlights, and give its metrics."""
        return self._of_filings("brief")

    def _of_filings(self, stage: str) -> dict[str, Any]:
        shutil.copy(self.params, self.folder / "params.yaml")
        self._call("dvc", "exp", "run", stage, "--quiet", f"--set-param=raw.sec={self.raw['sec']}")
        metrics: dict[str, Any] = json.loads((self.folder / f"metrics/sec/{stage}.json").read_text())
        return metrics

    def score(self, name: str, corpus: str, predict: Callable[[Path], pd.DataFrame]) -> Result:
        """Evaluate another model's predictions on the corpus as the last experiment left it."""
        if self._done(name):
            return self._kept(name)
        folder = self.folder / "build" / "own"
        folder.mkdir(parents=True, exist_ok=True)
        predict(self.data(corpus)).to_parquet(folder / "predictions.parquet")
        arguments = [self.data(corpus), folder, "--predictions", folder / "predictions.parquet"]
        self._call(sys.executable, "-m", "stages.evaluate", *map(str, arguments))
        return self._keep(name, folder)

    def _keep(self, name: str, metrics: Path) -> Result:
        shutil.copytree(metrics, self.folder / "build" / name, dirs_exist_ok=True)
        return self._kept(name)

    def _done(self, name: str) -> bool:
        """Whether it has finished in this run, or in the one resumed. DVC refuses to use a name twice."""
        return (self.folder / "build" / name / "quality.json").exists()

    def _kept(self, name: str) -> Result:
        kept = self.folder / "build" / name
        return Result(
            pd.read_parquet(kept / "by_table.parquet"), json.loads((kept / "details.json").read_text())
        )

    def _call(self, *command: str) -> None:
        subprocess.run(command, cwd=self.folder, check=True, stdout=sys.stderr)
