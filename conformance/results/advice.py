"""The level, and the kinds of case to leave out, with which a failing port would pass today."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conformance.cases.patterns import REFUSALS, UNSUPPORTED, value_text
from conformance.protocol.case import Case
from conformance.protocol.verdicts import LEVELS, Grade
from conformance.results.baseline import Baseline, is_news
from conformance.results.model import CaseResult, Run

MOST_PATTERNS = 6
LEAST_KEPT = 0.5
"""Of the legal answers to good input. A gate that keeps less is worse than a baseline."""


class Advice(NamedTuple):
    level: Grade | None
    """None if the present levels will do."""
    patterns: list[str]
    kept: int
    left: int
    """Failures that belong to no such kind, and so need a baseline."""

    @property
    def options(self) -> list[str]:
        excluding = [word for pattern in self.patterns for word in ("--exclude", pattern)]
        return [*(["--level", self.level] if self.level else []), *excluding]


def advice_for(run: Run, cases: Sequence[Case], baseline: Baseline) -> Advice | None:
    """None if the port would be left with no legal answer to good input."""
    by_id = {case.id: case for case in cases}
    kinds: defaultdict[str, set[str]] = defaultdict(set)
    for result in run.cases:
        for kind in _kinds_of(by_id[result.id], result):
            kinds[kind].add(result.id)
    legal = {result.id for result in run.cases if result.grade.at_least(Grade.VALID)}
    if not (legal := legal - kinds[REFUSALS]):
        return None
    illegal = {result.id for result in run.cases if is_news(result, LEVELS[-1], baseline)}
    patterns = _covering(illegal, kinds, legal)
    left_out = set[str]().union(*(kinds[pattern] for pattern in patterns))
    kept = [result for result in run.cases if result.id not in left_out]
    others = [result for result in kept if result.id not in illegal]
    level = next(
        level
        for level in (None, *LEVELS)
        if not any(is_news(one, level or run.level_of(one), baseline) for one in others)
    )
    return Advice(level, patterns, len(kept), len(kept) - len(others))


def answered_suites(run: Run) -> list[str]:
    """If the port declines every case of some suites, the others."""
    answered = {case.suite for case in run.cases if case.grade != Grade.UNSUPPORTED}
    suites = dict.fromkeys(case.suite for case in run.cases)
    return [suite for suite in suites if suite in answered] if suites.keys() - answered else []


def _kinds_of(case: Case, result: CaseResult) -> Iterator[str]:
    """As patterns for --exclude. Of two that do equally well, the earlier is advised."""
    if "error" in case.expected:
        yield REFUSALS
    for name, value in [("suite", case.suite), *case.request.items()]:
        if isinstance(value, str | bool) and re.fullmatch(r"[\w+-]+", value_text(value)):
            yield f"{name}={value_text(value)}"
    yield from (f"{name}=*" for name, value in case.request.items() if value is not None)
    if result.grade == Grade.UNSUPPORTED:
        yield UNSUPPORTED


def _covering(failing: set[str], kinds: dict[str, set[str]], legal: set[str]) -> list[str]:
    """Greedily, the kinds that take away most failures for the fewest other cases."""
    chosen: list[str] = []
    gone: set[str] = set()

    def merit(kind: str) -> float:
        cases = kinds[kind] - gone
        hits = len(cases & failing)
        leaves_enough = len(legal - gone - cases) >= LEAST_KEPT * len(legal)
        return hits * (hits / len(cases)) ** 3 if hits and leaves_enough else 0.0

    while failing - gone and len(chosen) < MOST_PATTERNS and merit(best := max(kinds, key=merit)):
        chosen.append(best)
        gone |= kinds[best]
    for kind in chosen[::-1]:  # A later, wider kind can make an earlier one needless.
        if not failing.difference(*(kinds[other] for other in chosen if other != kind)):
            chosen.remove(kind)
    return chosen
