"""What a family tells the diagnosis about one linkage's or operation's answers."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from conformance.protocol.case import Answer, Case, Request
from conformance.protocol.comparison import digest_of
from conformance.protocol.mistake import Mistake


class Observation(NamedTuple):
    """What a port answered to a case, or to a probe."""

    case: Case
    answer: Answer
    """Empty if nothing usable came."""
    passes: bool = False
    earlier: Answer | None = None
    """The port's own results of the stages before, from which a replay goes on."""


@dataclass(frozen=True)
class Comparison:
    """A part of the answers on which the mistakes of some stages can be told from the others."""

    stages: tuple[str, ...]
    """Those that bear on it."""
    seen: Sequence[Observation]
    view: Callable[[Answer], Any]
    """That part of an answer, as JSON values. It must take a malformed answer too."""
    tried: tuple[str, ...] = ()
    """The stages whose mistakes are sought here, if not all of `stages`."""
    is_counted: bool = True
    """False for probes, and for a second look at cases that another comparison counts."""
    is_telling: bool = False
    """Whether a difference here points to the tried stages, even if no case was located there."""
    in_pairs: bool = False
    """Whether to try two mistakes at once, when none fits alone."""
    ignored: tuple[str, ...] = ()
    """The fields of a request that do not bear on it."""

    @cached_property
    def alike(self) -> list[list[Observation]]:
        """Cases that differ only in those fields and were answered alike, so one replay serves all."""
        by_key: dict[str, list[Observation]] = {}
        for one in sorted(self.seen, key=lambda one: (one.case.size, not one.case.smoke)):
            asked = [item for item in one.case.request.items() if item[0] not in self.ignored]
            key = digest_of([asked, self.view(one.answer)]) if self.ignored else one.case.id
            by_key.setdefault(key, []).append(one)
        return list(by_key.values())


@dataclass
class Location:
    """Where a port departs, found without the catalogue."""

    stages: dict[str, set[str]] = field(default_factory=dict)
    """By case id. A differing case that is left out is located from its answer alone."""
    evidence: dict[str, str] = field(default_factory=dict)
    """By stage, the smallest sign that the port departs there."""
    proven: set[str] = field(default_factory=set)
    """The stages at which probes show a fault that no other stage could cause."""
    right: list[str] = field(default_factory=list)
    """The stages at which every probe and case agrees."""
    comparisons: list[Comparison] = field(default_factory=list)
    """In the order in which to seek mistakes."""
    shown: dict[str, Mistake] = field(default_factory=dict)
    """By stage, what the answers show of its fault. It is told if no replay names a mistake there."""
    unsteady: set[str] = field(default_factory=set)
    """The stages at which the port does not repeat its own answers."""

    @property
    def located(self) -> Counter[str]:
        """By stage, the number of cases."""
        return Counter(stage for stages in self.stages.values() for stage in sorted(stages))


Probing = Generator[list[Request], list[Answer], Location | None]
"""Yields requests without ids, and is sent the port's answers; an empty one where it gave none."""
