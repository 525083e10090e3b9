"""The model file: safetensors, with the settings and vocabulary as JSON in its metadata."""

from dataclasses import asdict
from pathlib import Path

import numpy as np
import orjson
import torch
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from insightrank.atomic import replacing
from insightrank.errors import InputError, require
from insightrank.ranking.encoding import Encoder
from insightrank.ranking.ranker import NETWORKS, Ranker
from insightrank.ranking.settings import ModelSettings
from insightrank.significance.reference import Reference

FORMAT_VERSION = 2


def save_ranker(ranker: Ranker, path: Path) -> None:
    tensors = {f"network.{name}": own.cpu().numpy() for name, own in ranker.network.state_dict().items()}
    tensors |= {f"reference.{name}": own for name, own in ranker.reference.to_tensors().items()}
    tensors["quantiles"] = ranker.encoder.quantiles
    description = {
        "format_version": FORMAT_VERSION,
        "settings": asdict(ranker.settings),
        "calibration": ranker.calibration,
        "texts": ranker.encoder.texts,
        "numbers": ranker.encoder.numbers,
        "vocabulary": ranker.encoder.vocabulary,
    }
    with replacing(path) as partial:
        partial.write_bytes(save(tensors, {"insightrank": orjson.dumps(description).decode()}))


def load_ranker(path: Path) -> Ranker:
    require(path.is_file(), f"there is no model file {path}")
    try:
        with safe_open(path, "numpy") as file:
            description = orjson.loads((file.metadata() or {})["insightrank"])
            _check_version(description["format_version"], path)
            tensors = {name: file.get_tensor(name) for name in file.offset_keys()}
        return _assemble(description, tensors)
    except InputError:
        raise
    except (SafetensorError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{path} is damaged, or is not a model that the train stage wrote") from error


def _check_version(version: int, path: Path) -> None:
    found = f"the model {path} has format version {version}"
    require(version <= FORMAT_VERSION, f"{found}, from a later insightrank; upgrade to use it")
    require(version >= FORMAT_VERSION, f"{found}, from before the first release; train it again")


def _assemble(description: dict, tensors: dict[str, np.ndarray]) -> Ranker:
    def under(prefix: str) -> dict[str, np.ndarray]:
        return {name.removeprefix(prefix): own for name, own in tensors.items() if name.startswith(prefix)}

    settings = ModelSettings(**description["settings"])
    encoder = Encoder(
        description["texts"], description["vocabulary"], description["numbers"], tensors["quantiles"]
    )
    with torch.random.fork_rng(devices=[]):  # initialising must not move the caller's random state
        network = NETWORKS[settings.name](settings, encoder)
    weights = under("network.")
    if not all(np.isfinite(own).all() for own in weights.values()):
        raise ValueError("a weight is not finite")
    network.load_state_dict({name: torch.from_numpy(own) for name, own in weights.items()})
    slope, intercept = description["calibration"]
    return Ranker(settings, encoder, network, Reference.from_tensors(under("reference.")), (slope, intercept))
