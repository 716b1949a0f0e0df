"""Patterns that name a kind of case, and exclusions: the cases that a port does not claim."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

import msgspec

from conformance.protocol.case import Case

REFUSALS = "refusals"
UNSUPPORTED = "unsupported"
"""Whatever the port declines, which is known only once it has been asked."""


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
    """A request's value as a pattern spells it. Nobody names a list by its content."""
    if isinstance(value, list | dict):
        return "list" if isinstance(value, list) else "object"
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def _holds(case: Case, word: str) -> bool:
    if word == REFUSALS:
        return "error" in case.expected
    field, is_field, wanted = word.partition("=")
    if not (is_field and field.isidentifier()):
        return matches_id(case, word)
    value = case.suite if field == "suite" else case.request.get(field)
    return value is not None and fnmatchcase(value_text(value), wanted)
