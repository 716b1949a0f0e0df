"""Refusing a parameter of the wrong kind, or outside its range."""

from collections.abc import Collection
from math import inf
from numbers import Integral, Real


def check_count(name: str, value: object, least: int = 1) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, got {value!r}")


def check_not_negative(name: str, value: object) -> None:
    if not isinstance(value, Real) or not 0 <= float(value) < inf:
        raise ValueError(f"{name} must be a finite number, at least 0, got {value!r}")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in tuple(choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, got {value!r}")
