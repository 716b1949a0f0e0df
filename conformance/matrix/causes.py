"""Which package changed an answer: upgrade them one at a time, and see where it moves."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from conformance.matrix.environments import UnavailableError, pinned_environment
from conformance.matrix.judging import judge_command
from conformance.matrix.pins import Pin
from conformance.matrix.workers import Workers
from conformance.protocol.case import Case

Fingerprints = Mapping[str, str]
"""By case id."""

UPGRADES = {"sklearn": "scikit-learn", "scipy": "scipy", "numpy": "numpy"}
"""In this order, because a release supports older dependencies more surely than newer ones."""


def find_causes(
    cases: Sequence[Case],
    pins: tuple[Pin, Pin],
    answers: tuple[Fingerprints, Fingerprints],
    cache: Path,
    workers: Workers,
) -> dict[str, list[str]]:
    """By id, the upgrades that moved the answer. A case is left out if a cross that it needs fails."""
    (cross, last), (current, final) = pins, answers
    cross = cross._replace(python=f"{_as_range(cross.python)},{_as_range(last.python)}")
    moved: dict[str, list[str]] = {case.id: [] for case in cases}
    settled = {}
    for field, package in UPGRADES.items():
        if not cases or getattr(cross, field) == getattr(last, field):
            continue
        cross = cross._replace(**{field: getattr(last, field)})
        arrived = cross.requirements == last.requirements
        following = final if arrived else _ask(cross, cases, cache, workers)
        cases = [case for case in cases if case.id in following]
        for case in cases:
            if following[case.id] != current[case.id]:
                moved[case.id].append(package)
            if following[case.id] == final[case.id]:
                settled[case.id] = moved[case.id]
        cases, current = [case for case in cases if case.id not in settled], following
    return settled


def _ask(cross: Pin, cases: Sequence[Case], cache: Path, workers: Workers) -> Fingerprints:
    try:
        environment = pinned_environment(cross, cache)
    except UnavailableError:
        return {}
    judged = judge_command(" ".join(cross.requirements), environment.adapter, cases, workers)
    return {result.id: result.fingerprint for result in judged.results}


def _as_range(python: str) -> str:
    return f"=={python}.*" if python[0].isdigit() else python
