"""How the command's own processes are set up. A library must not do this to its caller."""

import atexit
import gc
import os
import sys

from insightrank.workers import ONE_THREAD

GC_THRESHOLD = 200_000


class _WithoutPandas:
    """Arrow imports pandas, if it can, to ask whether a list is a Series: half a ranking's time."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("the insightrank command does not use pandas", name=name)


def prepare_process() -> None:
    os.environ.update({name: value for name, value in ONE_THREAD.items() if name not in os.environ})
    sys.meta_path.insert(0, _WithoutPandas())
    # Imports and reading make many lasting objects and few cycles, so searching them often is a waste.
    gc.set_threshold(GC_THRESHOLD)
    atexit.register(gc.freeze)
