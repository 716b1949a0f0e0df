"""Patterns that name a kind of case, and exclusions: the cases that a port does not claim."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

import msgspec

from conformance.protocol.case import Case

REFUSALS = "refusals"
UNSUPPORTED = "unsupported"
"""Whatever the port declines, which is known only once it has been asked."""
CONDITION = re.compile(r"(\w+)(!?)=(.*)")


class Exclusion(NamedTuple):
    patterns: Sequence[str]
    reason: str
    must_match: bool = True
    """False for one that was written for other suites than those of this run."""


def matches_id(case: Case, pattern: str) -> bool:
    return case.id == pattern or fnmatchcase(case.id, pattern)


def matches(case: Case, pattern: str) -> bool:
    """Every word must hold, as in "refusals linkage=ward" or "*/line-5/* metric=cosine"."""
    words = pattern.split()
    return case.id == pattern or (bool(words) and all(_holds(case, word) for word in words))


def value_text(value: object) -> str:
    """A request's value as a pattern spells it. A list goes by its shape: list-12, or list-12x3."""
    if isinstance(value, list):
        is_table = bool(value) and isinstance(value[0], list)
        return f"list-{len(value)}x{len(value[0])}" if is_table else f"list-{len(value)}"
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def _holds(case: Case, word: str) -> bool:
    if word == REFUSALS:
        return "error" in case.expected
    if not (condition := CONDITION.fullmatch(word)):
        return matches_id(case, word)
    field, negated, wanted = condition.groups()
    value = getattr(case, field) if field in ("suite", "note") else case.request.get(field)
    return (value is not None and fnmatchcase(value_text(value), wanted)) != bool(negated)
