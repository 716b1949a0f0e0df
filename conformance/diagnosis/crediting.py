"""One group's account: its mistakes, each with its own cases, and the stages of every case."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from conformance.diagnosis.naming import Search
from conformance.diagnosis.observations import Group, is_handled, reproduces
from conformance.diagnosis.refusals import breaks, mishandled, name_refusals
from conformance.diagnosis.replays import Budget, Mistakes, Replays
from conformance.protocol.family import REFUSALS
from conformance.protocol.mistake import Mistake
from conformance.protocol.probing import Comparison, Location, Observation


@dataclass
class Examined:
    group: Group
    location: Location
    """Where a named mistake reproduces a case, its stage replaces the one that was located."""
    credited: dict[Mistake, set[str]] = field(default_factory=dict)
    """The ids of the cases that are reproduced, and are not without it."""
    alternatives: dict[Mistake, Mistakes] = field(default_factory=dict)
    undecided: Mistakes = ()
    """Mistakes that fit, on too few cases to name one."""
    left: dict[str, set[str]] = field(default_factory=dict)
    """By id, the stages at which a case departs and is not reproduced."""
    not_replayed: set[str] = field(default_factory=set)
    cut_short: bool = False

    def at(self, stage: str) -> list[Observation]:
        stages = self.location.stages
        return [one for one in self.group.differing if stage in stages[one.case.id]]

    def left_at(self, stage: str) -> list[Observation]:
        return [one for one in self.at(stage) if stage in self.left[one.case.id]]

    def credit(
        self, one: Observation, mistakes: Sequence[Mistake], replaces: Sequence[str]
    ) -> None:
        case_id = one.case.id
        self.left[case_id].difference_update(replaces)
        for mistake in mistakes:
            self.credited.setdefault(mistake, set()).add(case_id)
        own = {mistake.stage for mistake, ids in self.credited.items() if case_id in ids}
        self.location.stages[case_id] = self.left[case_id] | own


def examine(
    group: Group, location: Location, elsewhere: Sequence[Mistake], budget: Budget
) -> Examined:
    """Among mistakes that fit alike, one that was named `elsewhere` is preferred."""
    examined, replays = Examined(group, location), Replays(group.family, budget)
    examined.left = {case_id: set(stages) for case_id, stages in location.stages.items()}
    located = set[str]().union(*location.stages.values())
    catalogue = sorted(
        (m for m in dict.fromkeys([*elsewhere, *group.family.mistakes]) if _applies(m, group)),
        key=lambda mistake: (mistake not in elsewhere, mistake.stage not in located),
    )
    counted = [comparison for comparison in location.comparisons if comparison.is_counted]
    found: Mistakes = ()
    for comparison in location.comparisons:
        tried = {*(comparison.tried or comparison.stages)}
        suspected = tried if comparison.is_telling else tried & located
        variants = group.family.variants() if suspected else ()
        generated = [mistake for mistake in variants if mistake not in elsewhere]
        tiers = [
            [(m,) for m in catalogue if m in elsewhere and m.stage in tried],
            [(m,) for m in catalogue if m not in elsewhere and m.stage in tried],
            [(m,) for m in generated if m.stage in suspected and _applies(m, group)],
        ]
        whole = comparison if comparison.is_counted else counted[0]
        named = Search(comparison, found, replays).run(tiers, whole)
        found += named.mistakes
        if named.mistakes:
            examined.alternatives[found[-1]] = named.alternatives
        else:
            examined.undecided += named.alternatives
    replays.is_searching = False
    examined.credited = {mistake: set() for mistake in found}
    for comparison in counted:
        _count(examined, comparison, found, replays)
    _count_refusals(examined, found, catalogue, replays)
    examined.cut_short = replays.ran_out
    return examined


def _applies(mistake: Mistake, group: Group) -> bool:
    """A mistake of another suite cannot show, unless that is the family's first."""
    suites = [suite.name for suite in group.family.suites]
    in_suite = mistake.suite in (group.suite, suites[0]) or group.suite != suites[0]
    return in_suite and mistake.affects(group.name)


def _count(examined: Examined, comparison: Comparison, found: Mistakes, replays: Replays) -> None:
    mistakes = tuple(mistake for mistake in found if mistake.stage in comparison.stages)

    def fits(some: Mistakes, one: Observation) -> bool:
        return reproduces(comparison, one, replays.answer(some, one) or {})

    skipped, missed = [], 0
    for one in comparison.seen if mistakes else ():
        if one.passes or fits((), one):
            continue
        replayed = replays.answer(mistakes, one)
        if replayed is None or not is_handled(one, replayed):
            skipped.append(one)
        elif fits(mistakes, one):
            needed = [
                m for m in mistakes if not fits(tuple(o for o in mistakes if o is not m), one)
            ]
            examined.credit(one, needed or mistakes[:1], comparison.stages)
        else:
            missed += 1
    # One answer alone is poor evidence of its stage, beside a mistake that reproduces all others.
    named = {mistake.stage for mistake in mistakes}
    for case_id in (one.case.id for one in skipped):
        examined.not_replayed.add(case_id)
        stages = examined.left[case_id]
        if not missed and not stages & named:
            stages = stages - {*comparison.stages} | {mistakes[0].stage}
            examined.left[case_id], examined.location.stages[case_id] = stages, set(stages)


def _count_refusals(
    examined: Examined, found: Mistakes, catalogue: list[Mistake], replays: Replays
) -> None:
    left = []
    for one in mishandled(examined.group):
        causes = [mistake for mistake in found if breaks(replays, (mistake,), one)]
        if causes:
            examined.credit(one, causes[:1], [*examined.left[one.case.id]])
        else:
            left.append(one)
    is_all = len(left) == len(examined.group.differing)
    candidates = [m for m in catalogue if m.stage == REFUSALS or is_all]
    for mistake, own in name_refusals(examined.group, left, candidates, replays).items():
        for one in own:
            examined.credit(one, [mistake], [*examined.left[one.case.id]])
