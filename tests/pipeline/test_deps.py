"""dvc.yaml names all the code that each stage runs, so that no stale result passes for a current one."""

import ast
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
STAGES = yaml.safe_load((ROOT / "dvc.yaml").read_text())["stages"]


def imported_names(node):
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.module
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imported_names(child)


def modules_reached(path):
    reached, waiting = set(), [path]
    while waiting:
        module = waiting.pop()
        if module.is_file() and module not in reached:
            reached.add(module)
            for name in imported_names(ast.parse(module.read_text())):
                waiting += [folder / f"{name.replace('.', '/')}.py" for folder in (ROOT, ROOT / "src")]
    return reached


@pytest.mark.parametrize("name", STAGES)
def test_every_import_of_a_stage_is_among_its_deps(name):
    deps = [ROOT / dep for dep in STAGES[name].get("do", STAGES[name])["deps"]]
    reached = modules_reached(ROOT / "stages" / f"{name}.py")
    assert len(reached) > 3
    assert [module for module in reached if not any(module.is_relative_to(dep) for dep in deps)] == []
