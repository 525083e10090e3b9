"""Find the insights in tables and rank them by how likely a person would be to write about them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from insightrank.errors import InputError

if TYPE_CHECKING:
    from insightrank.api import rank, tables
    from insightrank.rdf.api import triples

__all__ = ["InputError", "rank", "tables", "triples"]

_HOMES = {"rank": "api", "tables": "api", "triples": "rdf.api"}


def __dir__() -> list[str]:
    return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})


def __getattr__(name: str) -> Any:
    """Import a public function on first use, so that `--help` stays quick."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
