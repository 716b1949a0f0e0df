"""What changes from one scikit-learn version to the next, found by comparing their answers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec

from conformance.matrix.causes import find_causes
from conformance.matrix.targets import Target
from conformance.matrix.workers import Workers
from conformance.operations import group_of, judge
from conformance.protocol.case import Answer, Build, Case
from conformance.protocol.verdicts import Grade
from conformance.protocol.versions import version_order
from conformance.results.model import CaseResult, Change, Effect, Witness
from conformance.runner.run import EVIDENCE_SIZE, Judged

EFFECTS = {Grade.CLOSE: Effect.LAST_BITS, Grade.EQUIVALENT: Effect.ORDER, Grade.VALID: Effect.TIES}


class _Sort(NamedTuple):
    suite: str
    group: str
    metric: str
    tolerated: bool
    cause: tuple[str, ...]
    family: Effect


@dataclass(frozen=True)
class Version:
    """A scikit-learn that ran."""

    build: Build
    target: Target
    judged: Judged

    @cached_property
    def results(self) -> dict[str, CaseResult]:
        return {result.id: result for result in self.judged.results}

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        return {result.id: result.fingerprint for result in self.judged.results}

    def answer(self, case: Case) -> Answer:
        result = self.results[case.id]
        if result.grade == Grade.EXACT:
            return case.expected
        if result.grade.at_least(Grade.WRONG) and case.id in self.judged.answers:
            return self.judged.answers[case.id]
        return {"unsupported": result.reason}


def find_changes(
    versions: Sequence[Version], cases: Sequence[Case], cache: Path, workers: Workers
) -> list[Change]:
    """Versions are neighbours only on one platform."""
    platforms: defaultdict[str, list[Version]] = defaultdict(list)
    for version in sorted(versions, key=lambda version: version_order(version.build.sklearn)):
        platforms[version.build.platform].append(version)
    pairs = [pair for series in platforms.values() for pair in pairwise(series)]
    found = workers.map(
        "causes", lambda pair: list(_between(*pair, cases, cache, workers)), pairs, all_at_once=True
    )
    return [change for changes in found for change in changes]


def _between(
    old: Version, new: Version, cases: Sequence[Case], cache: Path, workers: Workers
) -> Iterator[Change]:
    before, after = old.fingerprints, new.fingerprints
    ids = {key for key in before.keys() & after.keys() if before[key] != after[key]}
    changed = [case for case in cases if case.id in ids]
    causes = {}
    if (first := old.target.pin) and (second := new.target.pin):
        causes = find_causes(changed, (first, second), (before, after), cache, workers)
    sorts: defaultdict[_Sort, list[Case]] = defaultdict(list)
    effects = {}
    for case in changed:
        both = [side.results[case.id] for side in (old, new)]
        tolerated = all(result.passes(Grade.EXACT) and not result.accidental for result in both)
        effect = effects[case.id] = Effect.LAST_BITS if tolerated else _effect(case, old, new)
        tolerated = tolerated or (effect == Effect.LAST_BITS and case.tolerance is not None)
        where = (case.suite, group_of(case.request), case.request.get("metric", ""))
        sorts[_Sort(*where, tolerated, tuple(causes.get(case.id, ())), effect.family)].append(case)
    for (suite, group, metric, tolerated, cause, _), members in sorts.items():
        yield Change(
            before=old.build,
            after=new.build,
            options=[*old.target.options, *new.target.options],
            suite=suite,
            group=group,
            metric=metric,
            tolerated=tolerated,
            cause=list(cause),
            effects=dict(Counter(effects[case.id] for case in members).most_common()),
            witness=_witness(members, old, new),
        )


def _effect(case: Case, old: Version, new: Version) -> Effect:
    before, after = old.answer(case), new.answer(case)
    if "unsupported" in after:
        return Effect.FAILS
    if "error" in after:
        return Effect.REFUSED
    if "unsupported" in before:
        return Effect.SUPPORTED
    if "error" in before:
        return Effect.ACCEPTED
    verdict = judge(case.expecting(after), before)
    if verdict.accidental and verdict.grade == Grade.VALID:
        return Effect.LEGAL
    return EFFECTS.get(verdict.grade, Effect.ANSWER)


def _witness(cases: Sequence[Case], old: Version, new: Version) -> Witness:
    fewest = min(case.size for case in cases)
    case = min(
        (case for case in cases if case.size == fewest),
        key=lambda case: len(msgspec.json.encode(case.request)),
    )
    parts = [case.request, old.answer(case), new.answer(case)]
    if case.size > EVIDENCE_SIZE:
        parts = [{k: v for k, v in part.items() if not isinstance(v, list)} for part in parts]
    return Witness(case.id, case.size, *parts)
