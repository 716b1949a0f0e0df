"""A copy of a function's call graph in which some steps are replaced. The originals are untouched."""

from collections.abc import Callable, Iterable
from functools import cache
from types import FunctionType
from typing import Any, TypeVar, cast

import lodestar_ref
from lodestar_ref.speed.calls import globals_in, steps_called_by
from lodestar_ref.speed.compiler import fastest

Step = Callable[..., Any]
Function = TypeVar("Function", bound=Step)


class Substitution:
    """Stands in for the `lodestar_ref` package, and never compiles.

    Within a replacement, the name of the step that it replaces still means that step, so a
    replacement can wrap it. Every other step that it names may be replaced in turn.
    """

    def __init__(self, replacements: Iterable[tuple[Step, Step]]) -> None:
        self._replacements: dict[Any, list[Any]] = {fastest: [_uncompiled]}
        for step, replacement in replacements:
            self._replacements.setdefault(step, []).append(replacement)
        self._resolved: dict[Step, Step] = {}

    def __getattr__(self, name: str) -> Any:
        return self.resolve(getattr(lodestar_ref, name))

    def resolve(self, step: Function) -> Function:
        if step not in self._resolved:
            layers = [step, *self._replacements.get(step, ())]
            copies = [_copy(cast("FunctionType", layer)) for layer in layers]
            self._resolved[step] = copies[-1]
            for depth, copy in enumerate(copies):
                for name, value in copy.__globals__.items():
                    if value is step and depth > 0:
                        copy.__globals__[name] = copies[depth - 1]
                    elif isinstance(value, FunctionType) and _is_ours(value):
                        copy.__globals__[name] = self.resolve(value)
        return cast("Function", self._resolved[step])


def replacing(function: Function, *replacements: tuple[Step, Step]) -> Function:
    """For a mistake in one step that reaches into the steps below it."""
    return Substitution(replacements).resolve(function)


@cache
def steps_of(first: Step) -> frozenset[Step]:
    """`first` and every step of the reference that it calls."""
    pending, found = [cast("FunctionType", first)], {first}
    while pending:
        for step in steps_called_by(pending.pop()).values():
            if step not in found:
                found.add(step)
                pending.append(step)
    return frozenset(found)


def _is_ours(function: FunctionType) -> bool:
    ours = function.__module__.startswith(("lodestar_ref.", "conformance.mistakes.catalogue."))
    return ours and not hasattr(function, "__wrapped__")


def _copy(function: FunctionType) -> FunctionType:
    scope = function.__globals__
    names = {name: scope[name] for name in globals_in(function.__code__) if name in scope}
    names |= {"__name__": function.__module__, "__builtins__": scope["__builtins__"]}
    copy = FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def _uncompiled(kernel: Function, *, samples: int, steps: int) -> Function:
    return kernel
