"""The subspace feature of Zeng et al. (2019), equation 4."""

from torch import Tensor, nn

WINDOW = 3
CHANNELS = 16


class SubspaceCnn(nn.Module):
    """z = tanh(W · C + b) over each window of a subspace's values C, projected to the model's dimension."""

    def __init__(self, length: int, dimension: int) -> None:
        super().__init__()
        self.filters = nn.Linear(WINDOW, CHANNELS)  # on unfolded windows, this is a one-channel convolution
        self.project = nn.Linear((length - WINDOW + 1) * CHANNELS, dimension)

    def forward(self, series: Tensor) -> Tensor:
        maps = self.filters(series.unfold(-1, WINDOW, 1)).tanh()  # [..., windows, channels]
        return self.project(maps.flatten(-2))
