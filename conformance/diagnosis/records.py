"""The groups' accounts as the records of a run."""

from collections import Counter
from collections.abc import Sequence

from conformance.diagnosis.examined import Examined
from conformance.diagnosis.observations import is_bad_input
from conformance.diagnosis.refusals import kinds_of
from conformance.diagnosis.traits import shared_traits
from conformance.protocol.family import REFUSALS
from conformance.protocol.mistake import Mistake
from conformance.protocol.probing import Observation
from conformance.results.model import Departure, Diagnosis
from conformance.text import one_line


def departures_of(examined: Sequence[Examined]) -> list[Departure]:
    """A group's suites are taken together."""
    parts: dict[tuple[str, str], list[Examined]] = {}
    for one in examined:
        for stage in one.group.family.stages:
            if one.at(stage.name):
                parts.setdefault((stage.name, one.group.name), []).append(one)
    departures = [_departure(stage, some) for (stage, _), some in parts.items()]
    totals: Counter[str] = Counter()
    for departure in departures:
        totals[departure.stage] += departure.cases
    ranked = [stage for stage, _ in totals.most_common()]
    return sorted(departures, key=lambda one: (ranked.index(one.stage), -one.cases))


def diagnoses_of(examined: Sequence[Examined]) -> list[Diagnosis]:
    """Mistakes of one name differ only in a detail, and are taken together."""
    by_name: dict[str, list[tuple[Mistake, Examined]]] = {}
    for one in examined:
        for mistake in one.credited:
            by_name.setdefault(mistake.name, []).append((mistake, one))
    return sorted(map(_diagnosis, by_name.values()), key=lambda diagnosis: -diagnosis.cases)


def _departure(stage: str, parts: list[Examined]) -> Departure:
    failing = sorted((o for part in parts for o in part.at(stage)), key=lambda o: o.case.size)
    ids, first = {one.case.id for one in failing}, failing[0].case.id
    good = [one.case for one in failing if not is_bad_input(one)]
    others = [o.case for p in parts for o in p.group.seen if o.case.id not in ids]
    reason = next(part.group.results[first].reason for part in parts if first in part.group.results)
    evidence = next(filter(None, (part.location.evidence.get(stage) for part in parts)), "")
    if stage == REFUSALS:
        evidence = _mishandling(failing, parts)
    return Departure(
        stage=stage,
        group=parts[0].group.name,
        cases=len(failing),
        example=first,
        evidence=evidence or f"on {one_line(first)}, {reason}",
        shared=shared_traits(good, [c for c in others if "error" not in c.expected])
        if good
        else [],
        section=next(one.section for one in parts[0].group.family.stages if one.name == stage),
    )


def _mishandling(failing: list[Observation], parts: list[Examined]) -> str:
    """The classes of bad input that are not refused, and what became of the smallest good one."""
    kinds = kinds_of(filter(is_bad_input, failing))
    clauses = [f"it does not refuse {kinds}"] if kinds else []
    if good := next((one.case.id for one in failing if not is_bad_input(one)), None):
        result = next(part.group.results[good] for part in parts if good in part.group.results)
        clauses.append(f"on {one_line(good)}, {result.reason}")
    return "; ".join(clauses)


def _diagnosis(parts: list[tuple[Mistake, Examined]]) -> Diagnosis:
    groups: Counter[str] = Counter()
    own = []
    for mistake, part in parts:
        groups[part.group.name] += len(part.credited[mistake])
        own += [one.case for one in part.group.seen if one.case.id in part.credited[mistake]]
    alike = [names for mistake, part in parts if (names := part.sought.rivals(mistake))]
    mistake, _ = max(parts, key=lambda both: len(both[1].credited[both[0]]))
    return Diagnosis(
        name=mistake.name,
        cause=mistake.cause,
        fix=mistake.fix,
        groups=dict(groups),
        stage=mistake.stage,
        left=sum(len(part.left_at(mistake.stage)) for _, part in parts),
        example=min(own, key=lambda case: case.size).id if own else "",
        alternatives=[n for n in alike[0] if all(n in some for some in alike)] if alike else [],
    )
