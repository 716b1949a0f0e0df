"""Known failures, so that an imperfect port can gate today. Every case is named; none by pattern."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from conformance.cases.store import Fixtures
from conformance.files import read_json_bytes, write_file
from conformance.formats import FORMAT, decode
from conformance.protocol.verdicts import Grade
from conformance.results.model import CaseResult, Run

Baseline = dict[tuple[str, str], Grade]
"""By suite and id."""


class _BaselineFile(msgspec.Struct):
    format: int
    known_failures: dict[str, dict[Grade, dict[str, list[str]]]]
    """By suite, grade and the id up to its last slash, the rest of each id."""


@dataclass(frozen=True)
class Standing:
    """A run held against its level and its baseline."""

    failed: list[CaseResult]
    known: list[CaseResult]
    improved: list[CaseResult]
    stale: list[str]


def read_baseline(path: Path) -> Baseline:
    stored = decode(read_json_bytes(path), _BaselineFile, f"the baseline {path}")
    return {
        (suite, stem + end): grade
        for suite, grades in stored.known_failures.items()
        for grade, stems in grades.items()
        for stem, ends in stems.items()
        for end in ends
    }


def write_baseline(path: Path, baseline: Baseline) -> None:
    """One line for all the cuts of a tree, in a fixed order, so that a diff is short."""
    known: dict[str, dict[Grade, dict[str, list[str]]]] = {}
    for (suite, case_id), grade in sorted(baseline.items(), key=lambda e: (e[0][0], e[1], e[0])):
        stem, slash, end = case_id.rpartition("/")
        known.setdefault(suite, {}).setdefault(grade, {}).setdefault(stem + slash, []).append(end)
    lines = msgspec.json.format(msgspec.json.encode(_BaselineFile(FORMAT, known)), indent=1)
    write_file(path, lines.replace(b"\n     ", b"").replace(b"\n    ]", b"]") + b"\n")


def is_new_failure(result: CaseResult, level: Grade, baseline: Baseline) -> bool:
    known = baseline.get((result.suite, result.id))
    return not result.passes(level) and not (known and result.grade.at_least(known))


def hold_against(run: Run, baseline: Baseline, fixtures: Fixtures) -> Standing:
    listed = [(c, baseline[c.suite, c.id]) for c in run.cases if (c.suite, c.id) in baseline]
    return Standing(
        failed=[case for case in run.cases if is_new_failure(case, run.level, baseline)],
        known=[c for c, known in listed if c.grade.at_least(known) and not c.passes(run.level)],
        improved=[c for c, known in listed if not known.at_least(c.grade)],
        stale=sorted(case_id for _, case_id in _stale(baseline, fixtures)),
    )


def updated(baseline: Baseline, run: Run, fixtures: Fixtures) -> Baseline:
    """Entries for cases that this run did not select are kept."""
    dropped = {(case.suite, case.id) for case in run.cases}.union(_stale(baseline, fixtures))
    kept = {key: grade for key, grade in baseline.items() if key not in dropped}
    return kept | {(case.suite, case.id): case.grade for case in run.failures()}


def _stale(baseline: Baseline, fixtures: Fixtures) -> Iterable[tuple[str, str]]:
    existing = {(case.suite, case.id) for case in fixtures.cases}
    return [key for key in baseline if key[0] in fixtures.hashes and key not in existing]
