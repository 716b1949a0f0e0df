"""Runs of one adapter with no case in common, seen as one, and the verdict on them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import msgspec

from conformance.protocol.verdicts import LEVELS, Grade
from conformance.results.coverage import Coverage, coverage_of
from conformance.results.model import CaseResult, Run

Shards = dict[tuple[int, tuple[str, ...]], set[int]]
"""By the number of shards and the suites that they divide, those that are here."""


class Outcome(StrEnum):
    CONFORMS = "conforms"
    """On every case of the suites that were run."""
    PARTIAL = "passes the part that was run"
    INCOMPLETE = "incomplete"
    UNDECIDED = "could not be judged"
    FAILS = "does not conform"


@dataclass
class Entry:
    parts: list[Run]
    """Oldest first. Each has its own level and options."""
    files: list[str]
    shards: Shards = field(default_factory=dict)

    def judged(self) -> Iterator[tuple[Run, CaseResult]]:
        """Each case with the run that judged it, which has its level and its command."""
        return ((part, case) for part in self.parts for case in part.cases)

    @cached_property
    def run(self) -> Run:
        """The parts joined, to name and list them. For a case's level, see `judged`."""
        parts = self.parts
        if len(parts) == 1:
            return parts[0]
        diagnoses = {msgspec.json.encode(d): d for part in parts for d in part.diagnoses}
        return msgspec.structs.replace(
            parts[-1],
            shard=None,
            labels_checked=all(part.labels_checked for part in parts),
            fixtures={suite: h for part in parts for suite, h in part.fixtures.items()},
            stopped="; ".join(dict.fromkeys(part.stopped for part in parts if part.stopped)),
            notes=list(dict.fromkeys(note for part in parts for note in part.notes)),
            findings=list(dict.fromkeys(line for part in parts for line in part.findings)),
            diagnoses=list(diagnoses.values()),
            not_run=[case for part in parts for case in part.not_run],
            cases=[case for part in parts for case in part.cases],
        )

    @cached_property
    def coverage(self) -> Coverage:
        return coverage_of(self.parts)

    @property
    def levels(self) -> str:
        """As in "exact", or "exact (40) and valid (11)" where the parts differ."""
        counts = Counter(part.level for part, _ in self.judged())
        if len(counts) < 2:
            return next(iter(counts), self.run.level)
        return " and ".join(f"{level} ({counts[level]:,})" for level in LEVELS if counts[level])

    @property
    def missing_shards(self) -> int:
        return sum(count - len(present) for (count, _), present in self.shards.items())

    @property
    def complete(self) -> bool:
        """Whether all that was selected was run. `coverage` says how much was selected."""
        return bool(self.run.cases) and not self.run.not_run and not self.missing_shards

    @cached_property
    def outcome(self) -> Outcome:
        grades = {case.grade for part in self.parts for case in part.unexpected()}
        if grades:
            return Outcome.UNDECIDED if grades == {Grade.UNDECIDED} else Outcome.FAILS
        if not self.complete:
            return Outcome.INCOMPLETE
        return Outcome.CONFORMS if self.coverage.whole else Outcome.PARTIAL
