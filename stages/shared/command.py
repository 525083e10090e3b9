"""What every stage does alike: read params.yaml, report counts, and fail in one line."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
import yaml
from pydantic import TypeAdapter, ValidationError

from insightrank.atomic import replacing
from insightrank.cli.messages import one_line_errors
from insightrank.errors import InputError, require

Data = Annotated[Path, typer.Argument(help="The corpus's folder of Parquet files.")]
Metrics = Annotated[Path, typer.Argument(help="The corpus's folder of metrics.")]


def parameter(name: str, kind: Any, default: Any = None) -> Any:
    """The value at a dotted `name` in params.yaml, checked and converted: PyYAML reads 1e-3 as a string."""
    value = _value(name)
    if value is None and default is not None:
        return default
    if is_dataclass(kind):
        require_only(name, [field.name for field in fields(kind)])
    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        path = ".".join([name, *map(str, first["loc"])])
        raise InputError(
            f"params.yaml: {first.get('ctx', {}).get('error') or f'{path}: ' + first['msg']}"
        ) from None


def require_only(section: str, names: list[str]) -> None:
    value = _value(section)
    unknown = sorted(value.keys() - names) if isinstance(value, dict) else []
    require(not unknown, f"params.yaml: {section} has no parameter {', '.join(unknown)}")


def _value(name: str) -> Any:
    value = yaml.safe_load(Path("params.yaml").read_text())
    for key in name.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def seed() -> int:
    value = parameter("seed", int)
    require(0 <= value < 2**32, "params.yaml: seed must be from 0 to 4294967295")
    return value


def write_json(content: Mapping[str, Any], path: Path) -> None:
    with replacing(path) as partial:
        partial.write_text(json.dumps(content, indent=2) + "\n")


def write_counts(counts: Mapping[str, int], path: Path) -> None:
    """Write counts named "kept/WHAT" or "dropped/REASON" as nested JSON."""
    nested: dict[str, dict[str, int]] = {"kept": {}, "dropped": {}}
    for name, count in sorted(counts.items()):
        outcome, what = name.split("/", 1)
        nested[outcome][what] = int(count)
    write_json(nested, path)


def run(stage: Callable[..., None]) -> None:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.command()(stage)
    with one_line_errors():
        app()
