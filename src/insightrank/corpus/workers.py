"""Work shared among this machine's cores, or a Dask cluster's. The results never depend on which."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

from insightrank.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

TASKS_AHEAD = 2  # for each worker: enough to keep it busy, and few enough to keep memory flat


def map_in_order(
    function: Callable[[Task], Result], tasks: Iterable[Task], workers: int, scheduler: str | None = None
) -> Iterator[Result]:
    """`map`, on `workers` processes or on the Dask cluster at the address `scheduler`."""
    if scheduler:
        with _connect(scheduler) as client:
            threads = max(sum(client.nthreads().values()), 1)
            # Dask reruns a lost worker's tasks, whose arguments the scheduler holds.
            yield from _ahead(lambda task: client.submit(function, task, pure=False), tasks, threads)
    elif workers > 1:
        with ProcessPoolExecutor(workers) as pool:
            yield from _ahead(lambda task: pool.submit(function, task), tasks, workers)
    else:
        yield from map(function, tasks)


def _ahead(submit: Callable[[Task], Future[Result]], tasks: Iterable[Task], workers: int) -> Iterator[Result]:
    running: deque[Future[Result]] = deque()
    for task in tasks:
        running.append(submit(task))
        if len(running) >= TASKS_AHEAD * workers:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('a Dask cluster needs the dask extra: pip install ".[dask]"') from error
    # A batch of raw filings is meant to travel with its task, so that workers need no shared disk.
    import dask

    dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 GB"})
    return Client(address, set_as_default=False)
