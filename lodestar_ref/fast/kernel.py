"""numba's version of a plain function and of all that it calls, and its files in numba's cache."""

import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from inspect import getfile
from pathlib import Path
from types import CodeType
from typing import Any

import numba
import numpy as np

from lodestar_ref.fast import intrinsics
from lodestar_ref.fast.calls import globals_used_by, is_step, rebound, steps_of

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_log = logging.getLogger("lodestar_ref.compiler")


class Kernel:
    """Called as the function is. It compiles, or loads from the cache, on the first call."""

    def __init__(self, function: Callable[..., Any]) -> None:
        entry = _with_compiled_steps(function)
        # numba's cache notices edits to the kernel's own file only, so the name covers its steps.
        entry.__qualname__ = self._name = f"{function.__name__}_{digest(function)}"
        try:
            self._dispatcher = numba.njit(cache=True, nogil=True, **_OPTIONS)(entry)
        except RuntimeError:  # Neither the install nor the user's cache folder can be written.
            self._dispatcher = numba.njit(nogil=True, **_OPTIONS)(entry)
        self._versions = 0
        self.is_on_disk = self._check_files()

    @property
    def is_loaded(self) -> bool:
        return self._versions > 0

    def __call__(self, *arguments: Any) -> Any:
        if not self._versions and not self.is_on_disk:
            _log.info("Compiling for large input. This takes some seconds, and is done once.")
        try:
            return self._dispatcher(*arguments)
        except OSError:  # It was compiled, but could not be saved.
            return self._dispatcher(*arguments)
        finally:
            if len(self._dispatcher.overloads) > self._versions:
                self._versions = len(self._dispatcher.overloads)
                self._record_checksums()

    def _files(self) -> list[Path]:
        folder = self._dispatcher.stats.cache_path
        return sorted(Path(folder).glob(f"*.{self._name}-*.nb[ic]")) if folder else []

    def _record_checksums(self) -> None:
        if self._dispatcher.stats.cache_misses:
            with suppress(OSError):
                for file in self._files():
                    Path(f"{file}.sha256").write_bytes(_checksum(file))

    def _check_files(self) -> bool:
        """Whether they are whole. If not they go: numba would run damaged machine code."""
        files = self._files()
        with suppress(OSError):
            if all(Path(f"{file}.sha256").read_bytes() == _checksum(file) for file in files):
                return len(files) > 1
        for file in files:
            with suppress(OSError):
                file.unlink()
        return False


def digest(function: Callable[..., Any]) -> str:
    """Changes with the code and the constants that the function reaches, and with nothing else."""
    own_file = Path(getfile(rebound(function, {})))
    # numba drops its cache when these change, and `is_on_disk` should know.
    parts: list[Any] = [sys.version, numba.__version__, own_file.stat().st_mtime]
    parts += [_checksum(Path(file)) for file in (__file__, intrinsics.__file__)]
    for step in steps_of(function):
        plain, used = rebound(step, {}), globals_used_by(step).values()
        parts += [vars(plain), *map(_described, [plain.__code__, plain.__defaults__, *used])]
    return sha256(repr(parts).encode()).hexdigest()[:12]


def _described(value: Any) -> Any:
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, [_described(each) for each in value.co_consts]
    if isinstance(value, np.ndarray):
        return value.dtype, value.tolist()
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    if isinstance(value, int | float | str | tuple):
        return value
    return [getattr(value, name, None) for name in ("__module__", "__name__", "_fields")]


def _checksum(file: Path) -> bytes:
    return sha256(file.read_bytes()).hexdigest().encode()


@cache
def _compiled_step(step: Callable[..., Any]) -> Any:
    copy = _with_compiled_steps(step)
    how = vars(copy).get("inlining")
    return numba.njit(
        inline="always" if how == "early" else "never",
        forceinline=how != "never",
        no_cpython_wrapper=True,
        **_OPTIONS,
    )(copy)


def _with_compiled_steps(function: Callable[..., Any]) -> Callable[..., Any]:
    steps = {
        name: _compiled_step(value)
        for name, value in globals_used_by(function).items()
        if is_step(value) and value not in intrinsics.COMPILED_FORMS
    }
    return rebound(function, steps)
