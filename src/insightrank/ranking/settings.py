"""The `model` and `train` sections of params.yaml."""

from dataclasses import dataclass
from typing import Literal

from insightrank.errors import require


@dataclass(frozen=True)
class ModelSettings:
    name: Literal["context", "tar"] = "context"
    cnn: bool = True  # read the subspace's values
    semantics: bool = True  # read the words of headers (and, for `context`, of titles and sections)
    memory: bool = True  # attend to the other insights
    dimension: int = 64
    members: int = 3  # networks in the context ranker
    vocabulary: int = 4000  # at most

    def __post_init__(self) -> None:
        require(1 <= self.dimension <= 1024, "model.dimension must be from 1 to 1024")
        require(1 <= self.members <= 32, "model.members must be from 1 to 32")
        require(self.vocabulary >= 1, "model.vocabulary must be at least 1")


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_size: int  # in insights; TAR's batch holds whole lists, and at least one
    learning_rate: float

    def __post_init__(self) -> None:
        require(self.epochs >= 1, "train: epochs must be at least 1")
        require(self.batch_size >= 1, "train: batch_size must be at least 1")
        require(0 < self.learning_rate < 1, "train: learning_rate must be between 0 and 1")


@dataclass(frozen=True)
class TrainSettings:
    device: Literal["auto", "cpu", "cuda"] = "auto"
    context: Schedule = Schedule(epochs=5, batch_size=2048, learning_rate=0.003)
    tar: Schedule = Schedule(epochs=3, batch_size=1, learning_rate=0.0003)
