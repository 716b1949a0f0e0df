"""Refusing a parameter of the wrong kind, or outside its range."""

from collections.abc import Collection
from math import inf
from numbers import Integral, Real


def check_count(name: str, value: object, least: int = 1) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, got {value!r}")


def check_range(name: str, value: object, *, most: float = inf, zero: bool = True) -> None:
    """A finite number from 0 to `most`. `zero` says whether 0 itself is allowed."""
    if not (isinstance(value, Real) and 0 <= float(value) <= most and float(value) < inf):
        bounds = "finite and not negative" if most == inf else f"from 0 to {most}"
        raise ValueError(f"{name} must be {bounds}, got {value!r}")
    if value == 0 and not zero:
        raise ValueError(f"{name} must be above 0")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in tuple(choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, got {value!r}")
