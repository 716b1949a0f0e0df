"""One group's account: its mistakes, each with its own cases, and the stages of every case."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from conformance.diagnosis.observations import Group
from conformance.diagnosis.seeking import Sought
from conformance.protocol.family import REFUSALS
from conformance.protocol.mistake import Mistake
from conformance.protocol.probing import Location, Observation

THIN = 0.1
"""Of the cases at the commonest stage."""


@dataclass
class Examined:
    group: Group
    location: Location
    """Where a named mistake reproduces a case, its stage replaces the one that was located."""
    sought: Sought
    credited: dict[Mistake, set[str]] = field(default_factory=dict)
    """The ids of the cases that are reproduced, and are not without it."""
    left: dict[str, set[str]] = field(default_factory=dict)
    """By id, the stages at which a case departs and is not reproduced."""
    missed: set[str] = field(default_factory=set)
    """The cases that were replayed with the mistakes, and came out otherwise."""
    not_replayed: set[str] = field(default_factory=set)
    cut_short: bool = False

    def at(self, stage: str) -> list[Observation]:
        stages = self.location.stages
        return [one for one in self.group.differing if stage in stages[one.case.id]]

    def left_at(self, stage: str) -> list[Observation]:
        return [one for one in self.at(stage) if stage in self.left[one.case.id]]

    def move(self, one: Observation, stages: Sequence[str], to: str) -> None:
        """Blame another stage, without claiming to reproduce the case."""
        for by_case in (self.left, self.location.stages):
            by_case[one.case.id] = by_case[one.case.id] - {*stages} | {to}

    def credit(
        self, one: Observation, mistakes: Sequence[Mistake], replaces: Sequence[str]
    ) -> None:
        case_id = one.case.id
        self.left[case_id].difference_update(replaces)
        for mistake in mistakes:
            self.credited.setdefault(mistake, set()).add(case_id)
        own = {mistake.stage for mistake, ids in self.credited.items() if case_id in ids}
        self.location.stages[case_id] = self.left[case_id] | own


def drop_thin_stages(examined: Sequence[Examined]) -> None:
    """A few cases at a stage without a name or a proof may be a mere consequence of another fault."""
    cases = sum((one.location.located for one in examined), Counter[str]())
    sure = {mistake.stage for one in examined for mistake in one.credited}
    sure = sure.union({REFUSALS}, *(one.location.proven for one in examined))
    thin = {s for s, count in cases.items() if count < THIN * max(cases.values())} - sure
    for one in examined:
        one.location.right = [stage for stage in one.location.right if stage not in thin]
        for case_id, stages in one.location.stages.items():
            stages -= thin
            one.left[case_id] -= thin
