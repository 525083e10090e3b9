"""Which documents train, which choose the epoch, and which test."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

import numpy as np
import pandas as pd

from insightrank.errors import require

FOLDS = 5
PART_OF_FOLD = ("train", "train", "train", "validation", "test")  # the paper's 60/20/20


@dataclass(frozen=True)
class SplitSettings:
    by: Literal["company", "document", "time"] = "company"
    seed: int = 0  # apart from the training seed, so that runs with different seeds share a test set
    fold: int = 0  # over folds 0 to 4, every document is tested once

    def __post_init__(self) -> None:
        require(0 <= self.fold < FOLDS, f"split.fold must be from 0 to {FOLDS - 1}")


def part_of(name: str, seed: int = 0, fold: int = 0) -> str:
    """The part that a company or document falls in, by its name alone, so that adding others moves none."""
    digest = sha256(f"{seed}:{name}".encode()).digest()
    return PART_OF_FOLD[(int.from_bytes(digest[:8]) + fold) % FOLDS]


def split_documents(documents: pd.DataFrame, settings: SplitSettings) -> pd.DataFrame:
    """`document`, `group` and `part` for documents with a `group`, `fingerprint`, `form` and `period_end`.

    Copies of one document under several companies all go with the first of them. By time, the oldest 60%
    train and the newest 20% test; documents of one date stay together, and those with no date train.
    """
    documents = documents.assign(group=documents.groupby("fingerprint")["group"].transform("min"))
    if settings.by == "time":
        earlier = pd.to_datetime(documents["period_end"]).rank(method="min", na_option="top") - 1
        parts = np.take(PART_OF_FOLD, (earlier * FOLDS // len(documents)).astype(int)).tolist()
    else:
        names = documents["group"] if settings.by == "company" else _identities(documents)
        parts = [part_of(name, settings.seed, settings.fold) for name in names]
    missing = " or ".join(sorted(set(PART_OF_FOLD) - set(parts)))
    require(
        not missing,
        f"splitting {len(documents)} documents by {settings.by} leaves none for {missing}; "
        "add documents, or change split.by or split.seed",
    )
    return documents[["document", "group"]].assign(part=parts)


def _identities(documents: pd.DataFrame) -> pd.Series:
    """A filing is its company, form and period, whatever its file is called. Anything else is its name."""
    own = documents["group"] + " " + documents["form"].astype(str) + " " + documents["period_end"].astype(str)
    return own.where(documents["form"].notna() & documents["period_end"].notna(), documents["document"])
