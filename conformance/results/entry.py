"""Runs of one adapter with no case in common, seen as one, and the verdict on them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import msgspec

from conformance.protocol.verdicts import LEVELS, Grade
from conformance.results.coverage import Coverage, coverage_of
from conformance.results.model import CaseResult, Excluded, Run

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
            stages=[stage for part in parts for stage in part.stages],
            diagnoses=list(diagnoses.values()),
            diagnosis_cut_short=any(part.diagnosis_cut_short for part in parts),
            not_run=[case for part in parts for case in part.not_run],
            excluded=_joined([one for part in parts for one in part.excluded]),
            precision="single" if any(p.precision == "single" for p in parts) else "double",
            cases=[case for part in parts for case in part.cases],
        )

    @cached_property
    def coverage(self) -> Coverage:
        return coverage_of(self.parts)

    @property
    def levels(self) -> str:
        return levels_of(self.parts)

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


def levels_of(parts: Sequence[Run]) -> str:
    """As in "exact", "exact (40) and valid (11)", or "close in single precision"."""
    counts = Counter(part.level_of(case) for part in parts for case in part.cases)
    each = [f"{level} ({counts[level]:,})" for level in LEVELS if counts[level]]
    levels = " and ".join(each) if len(counts) > 1 else next(iter(counts), parts[-1].level)
    return levels + " in single precision" * any(part.precision == "single" for part in parts)


def _joined(excluded: list[Excluded]) -> list[Excluded]:
    """One for each reason."""
    joined: dict[str, Excluded] = {}
    for one in excluded:
        earlier = joined[one.reason].cases if one.reason in joined else []
        joined[one.reason] = msgspec.structs.replace(one, cases=earlier + one.cases)
    return list(joined.values())
