"""What changes from one scikit-learn version to the next, found by comparing their answers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import msgspec

from conformance.cases.model import Answer, Build, Case
from conformance.matrix.causes import find_causes
from conformance.matrix.pins import version_order
from conformance.matrix.targets import Target
from conformance.matrix.workers import Workers
from conformance.operations import judge
from conformance.results.model import CaseResult, Change, Witness
from conformance.runner.run import EVIDENCE_SIZE, Judged
from conformance.verdicts import Grade

EFFECTS = {
    Grade.CLOSE: "last bits",
    Grade.EQUIVALENT: "order of rows, pairs or labels",
    Grade.VALID: "ties broken another way",
}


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
    found = workers.map("causes", lambda pair: list(_between(*pair, cases, cache, workers)), pairs)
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
    sorts: defaultdict[tuple[str, str, str, bool, tuple[str, ...]], list[Case]] = defaultdict(list)
    for case in changed:
        tolerated = all(side.results[case.id].passes(Grade.EXACT) for side in (old, new))
        cause = tuple(causes.get(case.id, ()))
        sorts[case.suite, case.group, case.request.get("metric", ""), tolerated, cause].append(case)
    for (suite, group, metric, tolerated, cause), members in sorts.items():
        effects = Counter(
            EFFECTS[Grade.CLOSE] if tolerated else _effect(case, old.answer(case), new.answer(case))
            for case in members
        )
        yield Change(
            before=old.build,
            after=new.build,
            options=[*old.target.options, *new.target.options],
            suite=suite,
            group=group,
            metric=metric,
            tolerated=tolerated,
            cause=list(cause),
            effects=dict(effects.most_common()),
            witness=_witness(members, old, new),
        )


def _effect(case: Case, before: Answer, after: Answer) -> str:
    if "unsupported" in after:
        return "now fails"
    if "error" in after:
        return "now refused"
    if "unsupported" in before:
        return "now answered, was missing or failed"
    if "error" in before:
        return "now answered, was refused"
    grade = judge(msgspec.structs.replace(case, expected=after), before).grade
    return EFFECTS.get(grade, "another answer")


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
