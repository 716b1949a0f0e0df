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
from conformance.results.movement import Movement, movement_from

Baseline = dict[tuple[str, str], Grade]
"""By suite and id."""


class _BaselineFile(msgspec.Struct):
    format: int
    known_failures: dict[str, dict[Grade, dict[str, list[str]]]]
    """By suite, grade and the id up to its last slash, the rest of each id."""


@dataclass(frozen=True)
class Assessment:
    """A run held against its level and its baseline."""

    failed: list[CaseResult]
    undecided: list[CaseResult]
    """Neither passed nor failed, and not in the baseline."""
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
    return result.grade != Grade.UNDECIDED and is_news(result, level, baseline)


def hold_against(run: Run, baseline: Baseline, fixtures: Fixtures) -> Assessment:
    failures, level = run.failures(), run.level_of
    news = [case for case in failures if is_news(case, level(case), baseline)]
    listed = [case for case in run.cases if case.key in baseline]
    return Assessment(
        failed=[case for case in news if case.grade != Grade.UNDECIDED],
        undecided=[case for case in news if case.grade == Grade.UNDECIDED],
        known=[case for case in failures if not is_news(case, level(case), baseline)],
        improved=[
            c for c in listed if movement_from(baseline[c.key], c, level(c)) == Movement.BETTER
        ],
        stale=sorted(case_id for _, case_id in _stale(baseline, fixtures)),
    )


def is_news(result: CaseResult, level: Grade, baseline: Baseline) -> bool:
    """Whether it misses the level in a way that the baseline does not excuse."""
    movement = movement_from(baseline.get(result.key, Grade.EXACT), result, level)
    return not result.passes(level) and movement in (Movement.WORSE, Movement.UNDECIDED)


def updated(baseline: Baseline, run: Run, fixtures: Fixtures) -> Baseline:
    """Entries for cases that this run did not judge are kept."""
    dropped = {case.key for case in run.cases}.union(_stale(baseline, fixtures))
    kept = {key: grade for key, grade in baseline.items() if key not in dropped}
    return kept | {(case.suite, case.id): case.grade for case in run.failures()}


def _stale(baseline: Baseline, fixtures: Fixtures) -> Iterable[tuple[str, str]]:
    existing = {(case.suite, case.id) for case in fixtures.cases}
    return [key for key in baseline if key[0] in fixtures.hashes and key not in existing]
