"""A second thread that touches the store's pages shortly before the fit needs them.

The first touch of a page is slow: in a virtual machine, it can add half to a large fit's time. The
thread writes only to spare lines, and the fit never waits for it, so it cannot change a result.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Event, Thread

from lodestar_ref.common.arrays import Floats
from lodestar_ref.fast.agglomerative.layout import BLOCK, REACH, store_in

WORTH_A_THREAD = 2**22
LEAD = 2**21
"""Both in doubles. The lead is also the most that can be touched in vain."""
POLL_SECONDS = 0.001


def paged_ahead(workspace: Floats, samples: Floats, metric: int) -> AbstractContextManager[None]:
    if len(workspace) < WORTH_A_THREAD:
        return nullcontext()
    return _followed(store_in(workspace, samples, metric))


@contextmanager
def _followed(store: Floats) -> Iterator[None]:
    store[REACH] = 0.0  # The thread can read it before the fit has set up its table.
    done = Event()
    thread = Thread(target=_touch_until, args=(done, store), daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _touch_until(done: Event, store: Floats) -> None:
    spares, touched = store[::BLOCK], 0
    while not done.wait(POLL_SECONDS):
        reach = int(store[REACH])
        stop = (reach + min(reach, LEAD)) // BLOCK
        spares[max(touched, reach // BLOCK) : stop] = 0.0
        touched = stop
