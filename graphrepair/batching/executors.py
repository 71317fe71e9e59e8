"""The executors behind `--jobs` and `--scheduler`."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from graphrepair.errors import MissingDependencyError, UsageError

R = TypeVar("R")

_CONNECT_SECONDS = 10
_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "RAYON_NUM_THREADS",  # The tokenizers.
)


class Processes(Executor):
    """A process pool whose workers share the cores, end with their parent, and are replaced."""

    def __init__(self, count: int) -> None:
        self._max_workers = count
        self._pool = self._start()

    def _start(self) -> ProcessPoolExecutor:
        # A fork would copy the locks of torch's threads and of the progress display.
        context = multiprocessing.get_context("spawn")
        threads = max(1, _cores() // self._max_workers)
        return ProcessPoolExecutor(self._max_workers, context, _prepare_worker, (threads,))

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        try:
            return self._pool.submit(fn, *args, **kwargs)
        except BrokenExecutor:
            self._pool.shutdown()
            self._pool = self._start()
            return self._pool.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=cancel_futures)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _prepare_worker(threads: int) -> None:
    for name in _THREAD_VARIABLES:  # torch reads them when it is imported, which is later.
        given = os.environ.get(name, "")
        os.environ[name] = str(min(int(given), threads) if given.isdecimal() else threads)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would otherwise wait for ever after their parent was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster(address: str, on_waiting: Callable[[], object]) -> Iterator[Executor]:
    """An executor on the Dask scheduler at `address`, which itself replaces lost work."""
    try:
        from distributed import Client
    except ImportError as error:
        raise MissingDependencyError(
            f"a scheduler needs the 'dask' extra ({error}); "
            "install it from the project's folder with: pip install '.[dask]'"
        ) from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Failures reach us as errors.
    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        if not (threads := sum(client.nthreads().values())):
            on_waiting()
        executor = client.get_executor(pure=False)
        executor._max_workers = threads
        yield executor
