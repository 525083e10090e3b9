"""The built wheel, installed outside the checkout, and the README's commands run with it."""

import json
import os
import re
import shutil
import site
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text()
FILING = "data/raw/sec/alderquist-instruments/10-K_2023-12-31.htm"
NO_NETWORK = (
    "import sys; sys.addaudithook(lambda event, _: event == 'socket.connect' and sys.exit('network'))\n"
)
NO_EXTRAS = (
    "import sys; sys.modules.update(dict.fromkeys(['torch', 'spacy', 'sklearn', 'dvc', 'yaml', 'lxml']))\n"
)


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    """Runs a command beside a copy of the sample, in an environment that borrows only our dependencies."""
    folder = tmp_path_factory.mktemp("install")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    venv.create(folder / "venv")
    install = [
        "--python",
        folder / "venv/bin/python",
        "install",
        "--no-deps",
        "--no-index",
        *folder.glob("*.whl"),
    ]
    clean = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True, env=clean)
    (packages,) = folder.glob("venv/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(f"{site.getsitepackages()[0]}\n{NO_NETWORK}{NO_EXTRAS}")
    shutil.copytree(ROOT / "data/raw", folder / "data/raw")
    environment = clean | {"PATH": f"{folder / 'venv/bin'}{os.pathsep}{os.environ['PATH']}"}

    def run(command, stdin=None):
        result = subprocess.run(
            command, shell=True, cwd=folder, env=environment, input=stdin, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert run("python -c 'import insightrank; print(insightrank.__file__)'").startswith(str(folder))
    return run


@pytest.mark.parametrize(
    "command", re.findall(r"^insightrank (?:rank|tables|triples|sheet) data/.*", README, re.MULTILINE)
)
def test_the_readmes_commands_give_output(shell, command):
    written = re.search(r" -o (\S+)", command)
    assert len(shell(command) + (shell(f"od -c {written[1]}") if written else "")) > 100


def test_the_readmes_python_runs(shell):
    (code,) = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
    assert "Sales in the West fell" in shell("python -", stdin=code)


@pytest.mark.parametrize("file", [FILING, "data/raw/sbnation/test.json", "data/raw/reports/report-01.html"])
def test_the_wheel_has_weights_for_each_kind_of_file(shell, file):
    ranked = json.loads(shell(f"insightrank rank {file} --format json"))
    assert len({insight["probability"] for insight in ranked} - {None}) > 3


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        ("--help", "torch spacy pandas pyarrow numpy"),
        (f"tables {FILING}", "torch spacy scipy"),
        ("triples data/raw/triples/stadiums.csv", "torch spacy"),
        ("rank data/raw/tables/sales.csv", "torch spacy"),
        (f"rank {FILING}", "torch spacy dvc sklearn scipy pandas.core"),
    ],
)
def test_a_command_imports_nothing_heavy_that_it_does_not_use(shell, arguments, unused):
    timings = shell(f"python -X importtime -m insightrank {arguments} 2>&1 >/dev/null")
    imported = {line.rpartition("|")[2].strip() for line in timings.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint(unused.split())


@pytest.mark.parametrize("model", ["context", "tar"])
def test_a_released_model_file_ranks_without_the_pipelines_packages(shell, model):
    file = ROOT / f"tests/pinned/format-2-{model}-filings.safetensors"
    ranked = json.loads(shell(f"insightrank rank {FILING} --model {file} --format json"))
    assert len({insight["probability"] for insight in ranked}) > 3


def test_the_light_install_brings_only_what_the_package_imports():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    source = "".join(path.read_text() for path in (ROOT / "src").rglob("*.py"))
    homes = packages_distributions()
    modules = set(re.findall(r"^\s*(?:from|import) (\w+)", source, re.MULTILINE))
    used = {canonicalize_name(name) for module in modules for name in homes.get(module, ())}
    names = {Requirement(line).name for line in wanted}
    assert names <= used
    assert names.isdisjoint({"torch", "spacy"})
