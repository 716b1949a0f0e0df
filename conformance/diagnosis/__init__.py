"""Locate where a port departs, and then name the mistakes that reproduce its answers."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from conformance.diagnosis.crediting import examine
from conformance.diagnosis.examined import Examined, drop_thin_stages
from conformance.diagnosis.locating import locate_all
from conformance.diagnosis.observations import observe
from conformance.diagnosis.records import departures_of, diagnoses_of
from conformance.diagnosis.replays import COUNTING, SEARCHING, Budget, Replays
from conformance.diagnosis.seeking import seek_all
from conformance.diagnosis.versions import version_diagnosis
from conformance.diagnosis.wording import findings_of
from conformance.protocol.case import Case
from conformance.results.model import Departure, Diagnosis
from conformance.runner.adapter import Adapter
from conformance.runner.run import Judged


class Account(NamedTuple):
    """Why a port differs."""

    stages: list[Departure]
    diagnoses: list[Diagnosis]
    findings: list[str]
    """All of it in sentences."""
    cut_short: bool
    groups: list[Examined]
    """Case by case."""


def diagnose(
    cases: Sequence[Case], judged: Judged, adapter: Adapter, *, labels: bool = True, effort: int = 1
) -> Account:
    """The adapter is asked for more, which changes no grade. Nothing depends on the clock."""
    groups = observe(cases, judged)
    version = version_diagnosis(groups, labels)
    differing = [group for group in groups if group.differing]
    budgets = {
        suite: Budget(SEARCHING * effort, COUNTING * effort, count)
        for suite, count in Counter(group.suite for group in differing).items()
    }
    locations = locate_all(differing, adapter, labels)
    replays = [Replays(group.family, budgets[group.suite]) for group in differing]
    sought = seek_all(differing, locations, replays)
    examined = list(map(examine, differing, locations, sought, replays))
    drop_thin_stages(examined)
    stages, diagnoses = departures_of(examined), diagnoses_of(examined)
    findings = findings_of(examined, stages, is_explained=version is not None)
    if version:
        diagnoses, findings = [version, *diagnoses], [f"{version.cause} {version.fix}", *findings]
    return Account(stages, diagnoses, findings, any(one.cut_short for one in examined), examined)
