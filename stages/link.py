"""Filings to a linker: the model that finds a row's sentence without its figures."""

import csv
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import orjson

from insightrank.atomic import replacing
from insightrank.corpus.batches import Batch, documents_of
from insightrank.corpus.parquet import count_batches, read_batches, read_whole
from insightrank.errors import require
from insightrank.labels.linker import examples, training
from insightrank.labels.linker.model import Linker
from insightrank.labels.verdicts import fit_verdicts, judged_pairs
from insightrank.workers import on_one_thread
from stages.shared.command import Data, Metrics, parameter, run, seed
from stages.shared.per_document import in_parallel

Result = TypeVar("Result")


def _of_batch(step: Callable[..., Result], names: set[str], batch: Batch) -> list[tuple[str, Result]]:
    own = (
        (document, others["insights"]) for document, others in documents_of(batch) if document.name in names
    )
    with on_one_thread():
        return [(document.name, step(document, insights)) for document, insights in own]


def _each(step: Callable[..., Any], data: Path, names: set[str], title: str) -> Iterator[tuple[str, Any]]:
    batches = read_batches(data, ["tables", "cells", "paragraphs", "insights"])
    for results in in_parallel(partial(_of_batch, step, names), batches, count_batches(data), title):
        yield from ((name, result) for name, result in results if result)


def link(data: Data, verdicts: Path, metrics: Metrics) -> None:
    """Write linker.safetensors, and how well it finds the explaining sentences of the held-out companies."""
    settings, split = parameter("link", training.LinkerSettings), read_whole(data / "split.parquet")
    part = dict(zip(split["document"], split["part"], strict=True))
    half = {
        name: zlib.crc32(group.encode()) % 2
        for name, group in zip(split["document"], split["group"], strict=True)
    }
    words = dict(_each(examples.words, data, {name for name in part if part[name] == "train"}, "words"))
    require(bool(words), "no training filing has a sentence that quotes one of its rows")
    # A training filing is read with the other half's vectors, as a new one is with vectors that never saw it.
    fitted = [[own for name, own in words.items() if half[name] != out] for out in (0, 1, None)]
    terms = training.common_terms(fitted[-1])
    with on_one_thread():
        vectors = [training.fit_vectors(own, terms, settings, seed()) for own in fitted]
    choice = {name: half[name] if part[name] == "train" else -1 for name in part}
    found = list(_each(partial(examples.lists, vectors, choice), data, set(part), "pairs"))
    lists = {
        name: examples.Lists(*map(np.concatenate, zip(*own, strict=True)))
        for name in ("train", "validation", "test")
        if (own := [each for document, each in found if part[document] == name])
    }
    del found
    with on_one_thread():
        layers = training.fit_network(lists["train"], settings, seed())
    grades = dict(csv.reader(verdicts.read_text("utf-8").splitlines()[1:]))
    step = partial(judged_pairs, Linker(vectors[-1], layers, []), grades)
    judged = [
        pair
        for _, own in _each(step, data, {name for name in part if part[name] != "test"}, "verdicts")
        for pair in own
    ]
    with replacing(data / "linker.safetensors") as file:
        Linker(vectors[-1], layers, fit_verdicts(judged, len(layers[0][0]))).save(file)
    quality = {
        name: training.quality(layers, lists[name]) for name in ("validation", "test") if name in lists
    }
    with replacing(metrics / "link.json") as file:
        file.write_bytes(
            orjson.dumps(quality | {"verdicts": len(judged)}, option=orjson.OPT_INDENT_2) + b"\n"
        )


if __name__ == "__main__":
    run(link)
