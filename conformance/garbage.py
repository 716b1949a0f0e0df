"""The garbage collector's pace."""

import gc


def collect_rarely() -> None:
    """Cases are many small lists and no cycles. At its usual pace, collecting takes a third of a run."""
    gc.set_threshold(200_000)
