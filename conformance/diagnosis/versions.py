"""Recognising a port that faithfully follows an older scikit-learn."""

from conformance.diagnosis.observations import Observation
from conformance.results.model import Diagnosis


def version_diagnosis(groups: dict[str, list[Observation]], labels: bool) -> Diagnosis | None:
    """Only if every answer, right or not, is the one that the fixtures record for a version."""
    seen = [one for group in groups.values() for one in group]
    first = next((one for one in seen if one.differs), None)
    candidates = [v for other in first.case.other_versions for v in other.sklearn] if first else []
    versions = [v for v in candidates if all(_follows(one, v, labels) for one in seen)]
    if not versions:
        return None
    span = versions[0] if len(versions) == 1 else f"{versions[0]} to {versions[-1]}"
    counts = {name: sum(one.differs for one in group) for name, group in groups.items()}
    return Diagnosis(
        name=f"scikit-learn-{versions[-1]}",
        cause=f"This is scikit-learn {span}'s behaviour, in all {sum(counts.values()):,} differing answers.",
        fix=f"Follow the specification, or gate against that version with --sklearn {versions[-1]}.",
        groups={name: count for name, count in counts.items() if count},
    )


def _follows(one: Observation, version: str, labels: bool) -> bool:
    recorded = one.case.for_version(version).expected
    if recorded is one.case.expected:
        return not one.differs
    if "unsupported" in recorded:
        return True
    if "error" in recorded or "error" in one.answer:
        return "error" in recorded and "error" in one.answer
    checks_labels = labels and "labels" in recorded
    return one.same_result(recorded) and (not checks_labels or one.same_labels(recorded))
