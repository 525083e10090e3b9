"""A training step as a CUDA graph. Its kernels are so small that they take longer to launch than to run."""

from collections.abc import Callable

import torch
from torch import Tensor

WARM_UP_STEPS = 3  # the optimiser and the libraries allocate their state in the first steps


class Replay:
    """A step, recorded once and then replayed. Every batch must have the same shape.

    It is given the step at each call and does not keep it. Its owner is then in no reference cycle, so the
    graph is freed with its owner, and never by the collector in the middle of another graph's recording.
    """

    def __init__(self) -> None:
        self._calls = 0
        self._stream, self._graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()

    def __call__(self, step: Callable[[Tensor], Tensor], rows: Tensor) -> Tensor:
        self._calls += 1
        if self._calls <= WARM_UP_STEPS:
            return self._warm_up(step, rows)
        if self._calls == WARM_UP_STEPS + 1:
            self._rows = rows.clone()
            with torch.cuda.graph(self._graph, stream=self._stream):
                self._loss = step(self._rows)
        self._rows.copy_(rows)
        self._graph.replay()
        return self._loss.clone()

    def _warm_up(self, step: Callable[[Tensor], Tensor], rows: Tensor) -> Tensor:
        """An ordinary step, on the stream that will record."""
        self._stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self._stream):
            loss = step(rows)
        torch.cuda.current_stream().wait_stream(self._stream)
        return loss
