"""Which names a function uses, for those who run it with other steps in their places."""

from dis import get_instructions
from functools import cache
from types import CodeType, FunctionType


@cache
def globals_in(code: CodeType) -> set[str]:
    inner = (globals_in(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    own = {step.argval for step in get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return own.union(*inner)


def steps_called_by(function: FunctionType) -> dict[str, FunctionType]:
    """By name, the functions of the reference that it calls directly."""
    named = {name: function.__globals__.get(name) for name in globals_in(function.__code__)}
    return {
        name: step
        for name, step in named.items()
        if isinstance(step, FunctionType) and step.__module__.startswith("lodestar_ref.")
    }
