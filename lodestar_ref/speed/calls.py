"""Which names a function uses, for those who run it with other steps in their places."""

from dis import get_instructions
from functools import cache
from types import CodeType


@cache
def globals_in(code: CodeType) -> set[str]:
    inner = (globals_in(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    own = {step.argval for step in get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return own.union(*inner)
