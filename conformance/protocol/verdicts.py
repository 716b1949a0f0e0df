"""Grades, the four checks, and how far apart two doubles are."""

from array import array
from collections.abc import Sequence
from enum import StrEnum

import msgspec


class Grade(StrEnum):
    """Best first."""

    EXACT = "exact"
    CLOSE = "close"
    EQUIVALENT = "equivalent"
    VALID = "valid"
    UNDECIDED = "undecided"
    """Not the golden answer, and whether it is legal could not be decided. Never a pass."""
    WRONG = "wrong"
    ERROR = "error"
    UNSUPPORTED = "unsupported"

    def at_least(self, other: "Grade") -> bool:
        return _RANK[self] <= _RANK[other]


_RANK = {grade: rank for rank, grade in enumerate(Grade)}

LEVELS = (Grade.EXACT, Grade.CLOSE, Grade.EQUIVALENT, Grade.VALID)
"""The grades that a gate may accept."""

OUTCOMES = ("PASS", "FAIL", "COULD NOT JUDGE")
"""By exit status."""
MALFORMED = "malformed reply: "
"""How the reason starts when a reply came, but is no answer."""


class Checks(msgspec.Struct, frozen=True, omit_defaults=True):
    """Each is None where it does not apply or was not made."""

    children: bool | None = None
    """Whether `children` is identical."""
    ulps: int | None = None
    """The largest gap between heights, or between values, in units in the last place."""
    labels: bool | None = None
    """Whether `labels` and `n_clusters` are identical."""
    ari: float | None = None
    """The adjusted Rand index between the two labelings."""


class Verdict(msgspec.Struct, frozen=True):
    grade: Grade
    reason: str = ""
    checks: Checks = Checks()
    digest: str = ""
    """Stands for the answer: equal answers have equal digests. Empty where there is no answer."""
    accidental: bool = False
    """It departs only where scikit-learn's choice is an accident, and so passes every level."""


class MalformedReplyError(Exception):
    """The reply does not have the structure of an answer."""


class UndecidedError(Exception):
    """Whether an answer is legal cannot be decided with reasonable work."""

    def __str__(self) -> str:
        return f"whether it is legal could not be decided: {super().__str__()}"


def largest_ulp_gap(first: Sequence[float], second: Sequence[float]) -> int:
    """0 only if every pair is identical to the bit."""
    raw = array("d", first).tobytes(), array("d", second).tobytes()
    if raw[0] == raw[1]:
        return 0
    bits = [array("q", data) for data in raw]
    # Negative doubles count backwards; flipping their magnitude puts all doubles in order.
    ordered = [[word if word >= 0 else word ^ (2**63 - 1) for word in words] for words in bits]
    return max(abs(a - b) for a, b in zip(ordered[0], ordered[1], strict=True))
