"""The model file: safetensors, with the settings and vocabulary as JSON in its metadata."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from insightrank.atomic import replacing
from insightrank.errors import InputError, require
from insightrank.ranking.encoding import Encoder
from insightrank.ranking.models.registry import MODELS, model_for
from insightrank.ranking.ranker import Ranker
from insightrank.ranking.settings import ModelSettings
from insightrank.significance.reference import POINT_TYPES, Reference

FORMAT_VERSION = 4  # raise it when a feature is added too, so that an older insightrank asks to be upgraded
FIRST_RELEASED = 2
ENCODER_LISTS = ("types", "texts", "numbers", "vocabulary")
Tensors = dict[str, np.ndarray]


def save_ranker(ranker: Ranker, path: Path) -> None:
    tensors = {f"network.{name}": own for name, own in ranker.weights.items()}
    tensors |= {f"reference.{name}": own for name, own in ranker.reference.to_tensors().items()}
    tensors["quantiles"] = ranker.encoder.quantiles
    description = {
        "format_version": FORMAT_VERSION,
        "settings": asdict(ranker.model.settings),
        "kinds": ranker.kinds,
        "calibration": ranker.calibration,
        **{name: getattr(ranker.encoder, name) for name in ENCODER_LISTS},
    }
    with replacing(path) as partial:
        partial.write_bytes(save(tensors, {"insightrank": orjson.dumps(description).decode()}))


def load_ranker(path: Path) -> Ranker:
    require(path.is_file(), f"there is no model file {path}")
    try:
        with safe_open(path, "numpy") as file:
            description = orjson.loads((file.metadata() or {})["insightrank"])
            _check_version(description, path)
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (it is no dict)
        if description["format_version"] == 2:
            _upgrade_format_2(description, tensors)
        return _assemble(description, tensors)
    except InputError:
        raise
    except (SafetensorError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged, or is not a model that the train stage wrote") from error


def _check_version(description: dict[str, Any], path: Path) -> None:
    version = description["format_version"]
    found = f"the model {path} has format version {version}"
    require(version <= FORMAT_VERSION, f"{found}, from a later insightrank; upgrade to use it")
    require(version >= FIRST_RELEASED, f"{found}, from before the first release; train it again")
    name = description["settings"]["name"]
    require(name in MODELS, f"the model {path} is a {name!r}, which this insightrank does not have")


def _upgrade_format_2(description: dict[str, Any], tensors: Tensors) -> None:
    """Format 2 kept nine tokens for types, named no kind of document, and had Gaussians for significance."""
    description["types"] = ["change", "trend", "outstanding", *[""] * 6]
    for kind in POINT_TYPES:
        mean, spread = tensors[f"reference.laws.{kind}"].T
        knots = [[mean, mean + spread], [np.zeros_like(mean), np.ones_like(mean)]]
        tensors[f"reference.knots.{kind}"] = np.moveaxis(np.array(knots), -1, 0)
    words = set(orjson.loads(tensors["reference.words"].tobytes()))
    description["kinds"] = ["game"] if {"rebounds", "assists", "turnovers"} <= words else ["filing", "report"]


def _assemble(description: dict[str, Any], tensors: Tensors) -> Ranker:
    def under(prefix: str) -> Tensors:
        return {name.removeprefix(prefix): own for name, own in tensors.items() if name.startswith(prefix)}

    model, weights = model_for(ModelSettings(**description["settings"])), under("network.")
    names = {name: description[name] for name in ENCODER_LISTS}
    encoder = Encoder(**names, quantiles=tensors["quantiles"])
    shapes = {name: weight.shape for name, weight in model.weights(encoder).items()}
    if shapes != {name: own.shape for name, own in weights.items()}:
        raise ValueError("the weights do not fit the network")
    if not all(np.isfinite(own).all() for own in weights.values()):
        raise ValueError("a weight is not finite")
    slope, intercept = description["calibration"]
    reference = Reference.from_tensors(under("reference."))
    return Ranker(model, encoder, weights, reference, tuple(description["kinds"]), (slope, intercept))
