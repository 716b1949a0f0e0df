"""Taking a large block of memory, or refusing at once if the process could not fill it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.validation import TooLargeError

ALWAYS_FITS = 2**26
HEADROOM = 2**29
"""Bytes of address space left over, for the compiler and for threads. They are never touched."""
ROOT = Path("/")
CGROUP_FILES = {
    "": ("memory.max", "memory.current", "inactive_file"),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}
"""For versions 2 and 1, by controller: the limit, the use, and the part of it that can be freed."""


def allocate(doubles: int, who: str, advice: str) -> Floats:
    if 8 * doubles <= ALWAYS_FITS:
        return np.empty(doubles)
    need, available = f"{who} need up to {8 * doubles / 1e9:,.1f} GB of memory", available_bytes()
    if 8 * doubles > available:
        raise TooLargeError(f"{need}, and {available / 1e9:,.1f} GB is available; {advice}")
    try:
        np.empty(doubles + HEADROOM // 8)
        return np.empty(doubles)
    except MemoryError:
        raise TooLargeError(f"{need}, more than this process may have; {advice}") from None


def available_bytes() -> int:
    import psutil

    return min([int(psutil.virtual_memory().available), *left_in_cgroups()])


def left_in_cgroups() -> Iterator[int]:
    """Under each limit on this process's control group and those above it, such as a container's."""
    lines = []
    with suppress(OSError):
        lines = (ROOT / "proc/self/cgroup").read_text().splitlines()
    for line in lines:
        _, controller, path = line.split(":", 2)
        if controller not in CGROUP_FILES:
            continue
        limit, used, freeable = CGROUP_FILES[controller]
        own = PurePosixPath(path.lstrip("/"))
        for group in (own, *own.parents):
            folder = ROOT / "sys/fs/cgroup" / controller / group
            with suppress(
                OSError, ValueError
            ):  # No limit: there is no such file, or it says "max".
                left = int((folder / limit).read_text()) - int((folder / used).read_text())
                counts = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                yield max(0, left + int(counts.get(freeable, 0)))
