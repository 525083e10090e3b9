import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import yaml

import insightrank

ROOT = Path(__file__).parents[2]
RAN = re.compile(r"Running stage '(.+?)'")


class Project:
    """A scratch clone of the working tree, in which the real DVC and the stages run."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PYTHON"))},
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "DVC_SITE_CACHE_DIR": str(folder.parent / "dvc-site"),
        }

    def __truediv__(self, path):
        return self.folder / path

    def run(self, *command, check=True, **environment):
        result = subprocess.run(
            command, cwd=self.folder, env=self.environment | environment, capture_output=True, text=True
        )
        assert not check or result.returncode == 0, result.stdout + result.stderr
        return result

    def stage(self, name, *arguments, **options):
        return self.run("python", "-m", f"stages.{name}", *map(str, arguments), **options)

    def stages_run_by(self, *command):
        result = self.run(*command)
        return set(RAN.findall(result.stdout + result.stderr))

    def commit(self):
        self.run("git", "add", "--all")
        self.run("git", "commit", "--quiet", "--allow-empty", "--message", "Scratch")

    def reproduce(self, *targets):
        """With short training: these tests are of the wiring."""
        params = yaml.safe_load((self / "params.yaml").read_text())
        params["train"]["context"]["epochs"] = params["train"]["tar"]["epochs"] = 3
        params["link"] |= {"vector_epochs": 1, "epochs": 2}
        (self / "params.yaml").write_text(yaml.safe_dump(params))
        self.run("dvc", "repro", *targets)
        self.commit()
        return self

    def beats_chance(self, corpus):
        details = json.loads((self / f"metrics/{corpus}/details.json").read_text())["primary"]
        return details["model"]["P@3"]["mean"] > details["random"]["P@3"]["mean"]

    def ranked_and_predicted(self, corpus, column):
        """One document's probabilities by `rank` with the trained model, and by the pipeline."""
        data, raw = self / f"data/processed/{corpus}", self / f"data/raw/{corpus}"
        predicted = pd.read_parquet(data / "predictions.parquet")
        name = predicted["document"].iloc[-1]
        options = {"model": data / "model.safetensors", "history": raw if column == "probability" else None}
        ranked = insightrank.rank(raw / name.partition("#")[0], top=None, **options)
        ranked = ranked[ranked["document"] == str(raw / name)].set_index("id")["probability"]
        predicted = predicted[predicted["document"] == name].set_index("id")[column]
        both = ranked.index.intersection(predicted.index)
        return ranked[both].to_dict(), predicted[both].to_dict()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    clone = Project(tmp_path_factory.mktemp("pipeline") / "clone")
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    clone.run("git", "init", "--quiet")
    clone.run("git", "config", "user.name", "Test")
    clone.run("git", "config", "user.email", "test@example.com")
    clone.commit()
    return clone
