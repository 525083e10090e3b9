"""Work shared among this machine's cores, or a Dask cluster's. The results never depend on which."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from insightrank.errors import InputError

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # NumPy's own threads would only compete with the processes
WATCH_SECONDS = 0.5
TASKS_AHEAD = 2  # for each worker: enough to keep it busy, and few enough to keep memory flat


def worker_count(tasks: int) -> int:
    """`INSIGHTRANK_WORKERS`, or else the cores that this process may use; no more than there are tasks."""
    given = os.environ.get("INSIGHTRANK_WORKERS")
    if given and not (given.isdecimal() and int(given) > 0):
        raise InputError("INSIGHTRANK_WORKERS must be a whole number above 0")
    if given or tasks < 2:
        return min(int(given or 1), tasks)
    from loky import cpu_count

    return min(cpu_count(), tasks)


def map_in_order[Task, Result](
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    workers: int,
    scheduler: str | None = None,
    prepare: Callable[[], None] | None = None,
) -> Iterator[Result]:
    """`map`, on `workers` processes or on the Dask cluster at the address `scheduler`.

    Each process calls `prepare` first.
    """
    if scheduler:
        with _connect(scheduler) as client:
            threads = max(sum(client.nthreads().values()), 1)
            # Dask reruns a lost worker's tasks, whose arguments the scheduler holds.
            yield from _submit_ahead(lambda task: client.submit(function, task, pure=False), tasks, threads)
    elif workers > 1:
        yield from _in_processes(function, tasks, workers, prepare)
    else:
        yield from map(function, tasks)


def _in_processes[Task, Result](
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    workers: int,
    prepare: Callable[[], None] | None,
) -> Iterator[Result]:
    """loky's processes, unlike the standard library's, need no `__main__` guard in a user's script."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(os.getpid(), prepare), env=ONE_THREAD)
    try:
        yield from _submit_ahead(lambda task: pool.submit(function, task), tasks, workers)
    except BrokenExecutor:
        raise InputError(
            "a worker was killed, perhaps for lack of memory; lower INSIGHTRANK_WORKERS"
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _start(parent: int, prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which stops the workers

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(WATCH_SECONDS)
        os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _submit_ahead[Task, Result](
    submit: Callable[[Task], Future[Result]], tasks: Iterable[Task], workers: int
) -> Iterator[Result]:
    """Results in order, while the next few tasks are already running."""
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


def on_one_thread() -> AbstractContextManager[Any]:
    """Matrix products in this block give the same digits as in a worker, on any number of cores."""
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
