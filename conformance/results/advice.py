"""The level, and the kinds of case to leave out, with which a failing port would pass today."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import msgspec

from conformance.cases.patterns import REFUSALS, UNSUPPORTED, value_text
from conformance.operations import OPERATIONS
from conformance.protocol.case import Case
from conformance.protocol.verdicts import LEVELS, Grade
from conformance.results.baseline import Baseline, is_news
from conformance.results.model import CaseResult, Run

CHOICES = ("op", "linkage", "metric")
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
    kinds |= _other_choices(kinds, {result.id for result in run.cases})
    named = {kind: ids for kind, ids in kinds.items() if kind != UNSUPPORTED}

    def cases_of(patterns: list[str]) -> set[str]:
        return set[str]().union(*(kinds[pattern] for pattern in patterns))

    def loss(patterns: list[str]) -> tuple[int, int]:
        return len(illegal - cases_of(patterns)), len(legal & cases_of(patterns))

    # Under `unsupported` a port may stop answering unnoticed, so it is advised only if it does better.
    patterns = min((_covering(illegal, some, legal) for some in (named, kinds)), key=loss)
    left_out = cases_of(patterns)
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
    options = _optional_fields(case.request["op"])
    yield from (f"{name}=*" for name in options if case.request.get(name) is not None)
    if result.grade == Grade.UNSUPPORTED:
        yield UNSUPPORTED


@cache
def _optional_fields(op: str) -> list[str]:
    """A port can lack `sample_weight`, but "without `y_true`" describes no port."""
    fields = msgspec.structs.fields(OPERATIONS[op].request_type)
    return [field.name for field in fields if field.default in (msgspec.UNSET, None)]


def _other_choices(kinds: dict[str, set[str]], everything: set[str]) -> dict[str, set[str]]:
    """As "metric!=euclidean", for a port that has just one of a choice which every case makes."""
    others: dict[str, set[str]] = {}
    for field in CHOICES:
        values = {kind: ids for kind, ids in kinds.items() if kind.startswith(f"{field}=")}
        if set[str]().union(*values.values()) == everything:
            others |= {kind.replace("=", "!="): everything - ids for kind, ids in values.items()}
    return others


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
    if failing - gone:  # A baseline is needed anyway, and it gives up no right answer.
        return [k for k in chosen if 4 * len(kinds[k] & legal) <= len(kinds[k] & failing)]
    return chosen
