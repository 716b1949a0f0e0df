"""One group's account: its mistakes, each with its own cases, and the stages of every case."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace

from conformance.diagnosis.observations import Group, is_bad_input, is_handled, reproduces
from conformance.diagnosis.refusals import breaks, mishandled, name_classes, name_refusals
from conformance.diagnosis.replays import Mistakes, Replays
from conformance.diagnosis.seeking import Sought, catalogued
from conformance.protocol.family import REFUSALS
from conformance.protocol.mistake import Mistake
from conformance.protocol.probing import Comparison, Location, Observation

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


def examine(group: Group, location: Location, sought: Sought, replays: Replays) -> Examined:
    with replays.counting():
        examined = _counted(group, location, sought, replays)
        if refuted := [mistake for mistake in sought.found if _is_refuted(examined, mistake)]:
            sought.found = tuple(mistake for mistake in sought.found if mistake not in refuted)
            examined = _counted(group, location, sought, replays)
        _count_refusals(examined, sought.found, replays)
    for stage, mistake in location.shown.items():
        if all(named.stage != stage for named in examined.credited):
            for one in examined.left_at(stage):
                examined.credit(one, [mistake], [stage])
    examined.cut_short = replays.ran_out
    return examined


def _counted(group: Group, location: Location, sought: Sought, replays: Replays) -> Examined:
    own = replace(location, stages=deepcopy(location.stages))
    examined = Examined(group, own, sought, {mistake: set() for mistake in sought.found})
    examined.left = deepcopy(location.stages)
    for comparison in (one for one in location.comparisons if one.is_counted):
        _count(examined, comparison, sought.found, replays)
    return examined


def _is_refuted(examined: Examined, mistake: Mistake) -> bool:
    """It fitted a part of the answers, but misses most that have no other fault to excuse it."""
    left = (one.case.id for one in examined.left_at(mistake.stage))
    replayed = [case_id for case_id in left if case_id in examined.missed]
    is_alone = not any(examined.left[case_id] - {mistake.stage} for case_id in replayed)
    return is_alone and len(replayed) > max(len(examined.credited[mistake]), 2)


def _count(examined: Examined, comparison: Comparison, found: Mistakes, replays: Replays) -> None:
    mistakes = tuple(mistake for mistake in found if mistake.stage in comparison.stages)

    def fits(some: Mistakes, one: Observation) -> bool:
        return reproduces(comparison, one, replays.answer(some, one) or {})

    skipped, missed = list[Observation](), set[str]()
    for alike in comparison.alike if mistakes else ():
        one = alike[0]
        if one.passes or fits((), one):
            continue
        replayed = replays.answer(mistakes, one)
        if replayed is None or not is_handled(one, replayed):
            skipped += alike
        elif fits(mistakes, one):
            needed = [
                m for m in mistakes if not fits(tuple(o for o in mistakes if o is not m), one)
            ]
            for each in alike:
                examined.credit(each, needed or mistakes[:1], comparison.stages)
        else:
            missed.update(each.case.id for each in alike)
    examined.missed |= missed
    # One answer alone is poor evidence of its stage, beside a mistake that reproduces all others.
    named = {mistake.stage for mistake in mistakes}
    for one in skipped:
        examined.not_replayed.add(one.case.id)
        if not missed and not examined.left[one.case.id] & named:
            examined.move(one, comparison.stages, mistakes[0].stage)


def _count_refusals(examined: Examined, found: Mistakes, replays: Replays) -> None:
    group, left = examined.group, []

    def credit(named: dict[Mistake, list[Observation]]) -> None:
        for mistake, own in named.items():
            for one in own:
                examined.credit(one, [mistake], [*examined.left[one.case.id]])

    for one in mishandled(group):
        if causes := [mistake for mistake in found if breaks(replays, (mistake,), one)]:
            credit({causes[0]: [one]})
        elif REFUSALS in examined.left[one.case.id] or not is_bad_input(one):
            left.append(one)
    is_all = len(left) == len(group.differing)
    candidates = [mistake for mistake in catalogued(group) if mistake.stage == REFUSALS or is_all]
    credit(name_refusals(group, left, candidates, replays))
    credit(name_classes(group, [one for one in left if REFUSALS in examined.left[one.case.id]]))
    # Failures of no class, beside a fault that spoils many answers or all of these, are its doing.
    rest = [o for o in left if REFUSALS in examined.left[o.case.id] and not is_bad_input(o)]
    if rest and (stage := _spoiling(examined, rest, replays)):
        for one in rest:
            examined.move(one, [REFUSALS], stage)


def _spoiling(examined: Examined, failed: list[Observation], replays: Replays) -> str | None:
    for mistake in examined.sought.found:
        if all(replays.answer((mistake,), one) != one.case.expected for one in failed):
            return mistake.stage
    unnamed = Counter(s for stages in examined.left.values() for s in sorted(stages - {REFUSALS}))
    return next((stage for stage, count in unnamed.most_common(1) if count > len(failed)), None)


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
