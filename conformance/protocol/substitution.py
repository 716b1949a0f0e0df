"""Running the reference with some of its steps replaced.

A step's code is swapped, not its name, so the replacement is reached however the step is: by an
import, a method, a table or a default argument.
"""

import inspect
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import FunctionType
from typing import Any, TypeVar, cast

from lodestar_ref.common.variants import plain_only

Step = Callable[..., Any]
Function = TypeVar("Function", bound=Step)

_lock = threading.RLock()


def check_replaceable(step: Step) -> None:
    if not isinstance(step, FunctionType) or inspect.isgeneratorfunction(step):
        raise TypeError(f"{step!r} cannot be replaced: a step is a plain function that returns")


@contextmanager
def replaced(replacements: Iterable[tuple[Step, Step]]) -> Iterator[None]:
    """In this thread, and in plain code. Within a replacement, its step means the step as it was."""
    with _lock, plain_only(), ExitStack() as undo:
        for step, replacement in replacements:
            check_replaceable(step)
            undo.callback(setattr, step, "__code__", step.__code__)
            _divert(cast("FunctionType", step), replacement)
        yield


@contextmanager
def calls_of(steps: Iterable[Step]) -> Iterator[list[tuple[Step, Any]]]:
    """A list that gains each of these steps, with its result, as it returns."""
    calls: list[tuple[Step, Any]] = []

    def recording(step: Step) -> Step:
        def record(*args: Any, **options: Any) -> Any:
            calls.append((step, step(*args, **options)))
            return calls[-1][1]

        return record

    with replaced((step, recording(step)) for step in steps):
        yield calls


def replacing(function: Function, *replacements: tuple[Step, Step]) -> Function:
    """For a mistake in one step that reaches into the steps below it."""
    return cast("Function", lambda *args, **options: _call(function, replacements, args, options))


def _call(function: Step, replacements: Iterable[tuple[Step, Step]], args: Any, named: Any) -> Any:
    with replaced(replacements):
        return function(*args, **named)


def _divert(step: FunctionType, replacement: Step) -> None:
    before = FunctionType(
        step.__code__, step.__globals__, None, step.__defaults__, step.__closure__
    )
    before.__kwdefaults__ = step.__kwdefaults__
    owner, inside = threading.get_ident(), False

    def divert(args: Any, options: Any) -> Any:
        nonlocal inside
        if inside or threading.get_ident() != owner:
            return before(*args, **options)
        inside = True
        try:
            return replacement(*args, **options)
        finally:
            inside = False

    # The step keeps its own globals, so the new code holds its target as a constant.
    template = _forward.__code__
    step.__code__ = template.replace(
        co_consts=tuple(divert if c == "target" else c for c in template.co_consts),
        co_freevars=step.__code__.co_freevars,
    )


def _forward(*args: Any, **options: Any) -> Any:
    target: Any = "target"
    return target(args, options)
