"""Recognising a port that faithfully follows an older scikit-learn."""

from collections import Counter
from collections.abc import Sequence

from conformance.diagnosis.observations import Group, reproduces, whole_answers
from conformance.protocol.probing import Comparison, Observation
from conformance.results.model import Diagnosis


def version_diagnosis(groups: Sequence[Group], labels: bool) -> Diagnosis | None:
    """Only if every answer, right or not, is the one that the fixtures record for a version."""
    differing = [(group.name, one) for group in groups for one in group.differing]
    others = differing[0][1].case.other_versions if differing else []
    versions = [version for other in others for version in other.sklearn]
    for group in groups if versions else ():
        whole = whole_answers(group, labels)
        versions = [v for v in versions if all(_follows(whole, one, v) for one in group.seen)]
    if not versions:
        return None
    span = versions[0] if len(versions) == 1 else f"{versions[0]} to {versions[-1]}"
    return Diagnosis(
        name=f"scikit-learn-{versions[-1]}",
        cause=f"This is scikit-learn {span}'s behaviour, in all {len(differing):,} differing answers.",
        fix=f"Follow the specification, or gate against that version with --sklearn {versions[-1]}.",
        groups=dict(Counter(name for name, _ in differing)),
        example=min((one.case for _, one in differing), key=lambda case: case.size).id,
    )


def _follows(whole: Comparison, one: Observation, version: str) -> bool:
    recorded = one.case.for_version(version).expected
    if recorded is one.case.expected:
        return one.passes
    if "unsupported" in recorded:
        return True
    if "error" in recorded or "error" in one.answer:
        return "error" in recorded and "error" in one.answer
    return reproduces(whole, one, recorded)
