"""The functions that a function calls, and copies of it that call others in their places."""

import builtins
from collections.abc import Callable, Mapping
from dis import get_instructions
from functools import cache
from inspect import unwrap
from types import CodeType, FunctionType
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def globals_in(code: CodeType) -> set[str]:
    inner = (globals_in(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    own = {step.argval for step in get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return own.union(*inner)


def globals_used_by(function: Callable[..., Any]) -> dict[str, Any]:
    plain, known = unwrap(function), vars(builtins) | unwrap(function).__globals__
    return {name: known.get(name) for name in sorted(globals_in(plain.__code__))}


def is_step(value: Any) -> bool:
    return isinstance(value, FunctionType) and value.__module__.startswith("lodestar_ref.")


def steps_of(first: Callable[..., Any]) -> list[Callable[..., Any]]:
    """`first` and every function of this package that it calls by name, however indirectly."""
    found = [first]
    for step in found:
        found += [s for s in globals_used_by(step).values() if is_step(s) and s not in found]
    return found


def rebound(function: Function, names: Mapping[str, Any]) -> Function:
    """A copy, without its `faster_in`, in which these global names mean something else."""
    plain = unwrap(function)
    scope = plain.__globals__ | dict(names)
    copy = FunctionType(plain.__code__, scope, None, plain.__defaults__, plain.__closure__)
    vars(copy).update(vars(plain))
    return cast("Function", copy)


def with_stand_ins(function: Function, stand_ins: Mapping[Any, Any]) -> Function:
    """A copy that, at any depth, calls each value of `stand_ins` where it called the key.

    So a variant can run a plain algorithm on its own storage. The originals are untouched.
    """
    copies = dict(stand_ins)

    def copy_of(value: Any) -> Any:
        if is_step(value) and value not in copies:
            used = globals_used_by(value).items()
            copies[value] = rebound(value, {name: copy_of(each) for name, each in used})
        return copies.get(value, value) if callable(value) else value

    return cast("Function", copy_of(function))
