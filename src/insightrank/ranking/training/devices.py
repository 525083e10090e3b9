"""Where training runs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import torch

from insightrank.errors import require

DeviceName = Literal["auto", "cpu", "cuda"]

ARCHITECTURE = re.compile(r"(?P<form>sm|compute)_(?P<major>\d+)(?P<minor>\d)(?P<specific>a?)f?")


def choose_device(name: DeviceName) -> torch.device:
    if name == "cpu":
        return torch.device("cpu")
    found = torch.cuda.is_available()
    usable = found and has_kernels(torch.cuda.get_device_capability(), torch.cuda.get_arch_list())
    lack = "this build of torch has no kernels for the CUDA device" if found else "torch finds no CUDA device"
    require(usable or name == "auto", f"train.device is cuda, but {lack}; use auto or cpu")
    return torch.device("cuda" if usable else "cpu")


def has_kernels(card: tuple[int, int], architectures: list[str]) -> bool:
    """Whether a build of torch runs on a card of this compute capability.

    Machine code (`sm_80`) runs on later cards of its own major version, and PTX (`compute_80`) on any later
    card. Code with the suffix `a` runs on that one card. A build that names neither is not NVIDIA's.
    """
    builds = [found for name in architectures if (found := ARCHITECTURE.fullmatch(name))]
    for build in builds:
        built = int(build["major"]), int(build["minor"])
        runs_on_later = not build["specific"] and (build["form"] == "compute" or card[0] == built[0])
        if card == built or (card > built and runs_on_later):
            return True
    return not builds


@contextmanager
def one_thread() -> Iterator[None]:
    """The operations are too small to share out: on a busy machine, threads that wait for one another after
    each make training fifty times slower. One thread also gives the same weights on any number of cores.
    """
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)
