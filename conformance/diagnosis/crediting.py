"""Crediting each mistake that was found with the cases that it reproduces."""

from copy import deepcopy
from dataclasses import replace

from conformance.diagnosis.examined import Examined
from conformance.diagnosis.observations import Group, is_handled, reproduces
from conformance.diagnosis.refusals import credit_refusals
from conformance.diagnosis.replays import Mistakes, Replays
from conformance.diagnosis.seeking import Sought
from conformance.protocol.mistake import Mistake
from conformance.protocol.probing import Comparison, Location, Observation


def examine(group: Group, location: Location, sought: Sought, replays: Replays) -> Examined:
    with replays.counting():
        examined = _counted(group, location, sought, replays)
        if refuted := [mistake for mistake in sought.found if _is_refuted(examined, mistake)]:
            sought.found = tuple(mistake for mistake in sought.found if mistake not in refuted)
            examined = _counted(group, location, sought, replays)
        credit_refusals(examined, replays)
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
