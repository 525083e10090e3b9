"""Filings to a linker: the model that finds a row's sentence without its figures."""

import csv
import zlib
from functools import partial
from pathlib import Path

import numpy as np

from insightrank.atomic import replacing
from insightrank.corpus.parquet import read_whole
from insightrank.errors import require
from insightrank.labels.linker import examples, training
from insightrank.labels.linker.model import Linker
from insightrank.labels.verdicts import fit_verdicts, judged_pairs
from insightrank.ranking.training.devices import one_thread
from insightrank.workers import on_one_thread
from stages.shared.command import Data, Metrics, parameter, run, seed, write_json
from stages.shared.per_document import results_by_document

INPUTS = ["tables", "cells", "paragraphs", "insights"]


def link(data: Data, verdicts: Path, metrics: Metrics) -> None:
    """Write linker.safetensors, and how well it finds the explaining sentences of the held-out companies."""
    settings, split = parameter("link", training.LinkerSettings), read_whole(data / "split.parquet")
    part = dict(zip(split["document"], split["part"], strict=True))
    half = {
        name: zlib.crc32(group.encode()) % 2
        for name, group in zip(split["document"], split["group"], strict=True)
    }
    in_train = [name for name in part if part[name] == "train"]
    words = dict(results_by_document(examples.words, data, INPUTS, in_train, "words"))
    require(bool(words), "no training filing has a sentence that quotes one of its rows")
    # A training filing is read with the other half's vectors, as a new one is with vectors that never saw it.
    fitted = [[own for name, own in words.items() if half[name] != out] for out in (0, 1, None)]
    terms = training.common_terms(fitted[-1])
    with on_one_thread(), one_thread():
        vectors = [training.fit_vectors(own, terms, settings, seed()) for own in fitted]
    choice = {name: half[name] if part[name] == "train" else -1 for name in part}
    found = list(results_by_document(partial(examples.lists, vectors, choice), data, INPUTS, part, "pairs"))
    lists = {
        name: examples.Lists(*map(np.concatenate, zip(*own, strict=True)))
        for name in ("train", "validation", "test")
        if (own := [each for document, each in found if part[document] == name])
    }
    del found
    with on_one_thread(), one_thread():
        layers = training.fit_network(lists["train"], settings, seed())
    grades = dict(csv.reader(verdicts.read_text("utf-8").splitlines()[1:]))
    step = partial(judged_pairs, Linker(vectors[-1], layers, []), grades)
    not_in_test = [name for name in part if part[name] != "test"]
    judged = [
        pair for _, own in results_by_document(step, data, INPUTS, not_in_test, "verdicts") for pair in own
    ]
    with replacing(data / "linker.safetensors") as file:
        Linker(vectors[-1], layers, fit_verdicts(judged, len(layers[0][0]))).save(file)
    quality = {
        name: training.quality(layers, lists[name]) for name in ("validation", "test") if name in lists
    }
    write_json(quality | {"verdicts": len(judged)}, metrics / "link.json")


if __name__ == "__main__":
    run(link)
