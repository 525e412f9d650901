"""Spreads dossiers over processes. The results come back in order, as one process gives them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from tiebreak.cli.checks import Checked, Checker
from tiebreak.cli.incomplete import Incomplete
from tiebreak.documents.grouping import Layout

# A fork inherits the loaded modules. On macOS it is unsafe, and Windows has none.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_MOST_ON_WINDOWS = 61

_checker: Checker


def check_in_processes(
    new_checker: Callable[[], Checker], sizes: Mapping[Layout, int], workers: int
) -> Iterator[Checked]:
    workers = min(workers, _MOST_ON_WINDOWS)
    try:
        context = multiprocessing.get_context(START_METHOD)
        pool = ProcessPoolExecutor(workers, context, _start, (new_checker,))
    except (OSError, NotImplementedError):  # some sandboxes have no semaphores
        yield from map(new_checker().check, sizes)
        return
    try:
        # The largest go first, or one process would be left to finish one of them alone.
        largest = sorted(sizes, key=sizes.__getitem__, reverse=True)
        results = {layout: pool.submit(_check, layout) for layout in largest}
        yield from (results[layout].result() for layout in sizes)
    except BrokenExecutor as error:
        message = "A worker process was ended, perhaps for lack of memory. Try --jobs 1."
        raise Incomplete(message) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start(new_checker: Callable[[], Checker]) -> None:
    global _checker
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # ends without a traceback of its own
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _checker = new_checker()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _check(layout: Layout) -> Checked:
    return _checker.check(layout)
