"""The `model` section of params.yaml, and a model's part of `train`."""

from dataclasses import dataclass

from insightrank.errors import require


@dataclass(frozen=True)
class ModelSettings:
    name: str = "context"  # a key of MODELS
    cnn: bool = True  # read the subspace's values
    semantics: bool = True  # read the words of headers (and, for `context`, of titles and sections)
    memory: bool = True  # attend to the other insights, and read the history
    history: bool = True  # read what earlier documents said of the same rows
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
    patience: int | None = None  # stop after this many epochs that are no better on validation

    def __post_init__(self) -> None:
        require(self.epochs >= 1, "train: epochs must be at least 1")
        require(self.patience is None or self.patience >= 1, "train: patience must be at least 1")
        require(self.batch_size >= 1, "train: batch_size must be at least 1")
        require(0 < self.learning_rate < 1, "train: learning_rate must be between 0 and 1")
