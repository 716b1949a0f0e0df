"""A run's differences in the order in which they teach: one good example of each cause first."""

import re
from collections import defaultdict
from typing import NamedTuple

from conformance.protocol.verdicts import Grade
from conformance.reports.grid import Row
from conformance.reports.tally import family_name
from conformance.results.model import CaseResult, Run

READABLE = range(4, 25)
"""Fewer samples seldom show a rule at work, and more are hard to follow by eye."""
PARTICULARS = re.compile(r"[\[{].*[\]}]|[-+]?\d[\d.,e+-]*|(?<=ulp)s|(?<=item)s")


class Difference(NamedTuple):
    row: Row
    run: Run
    """The part of the row that judged it."""
    case: CaseResult
    rank: int
    """How many cases of its kind are better examples."""
    mistake: str
    """The mistake that it is the diagnosis's example of, if any."""

    @property
    def status(self) -> str:
        missed = "undecided" if self.case.grade == Grade.UNDECIDED else "fails"
        return self.case.known or (
            "accepted" if self.case.passes(self.run.level_of(self.case)) else missed
        )


def differences_of(row: Row) -> list[Difference]:
    """One of each kind, and then the rest, with each kind taking its turn. Answers lead refusals."""
    named = {d.example: d.name for d in row.run.diagnoses[::-1]}
    kinds: defaultdict[object, list[tuple[Run, CaseResult]]] = defaultdict(list)
    for run, case in row.entry.judged():
        if not case.passes(Grade.EXACT):
            kinds[named.get(case.id) or kind_of(case)].append((run, case))
    keyed = []
    for members in kinds.values():
        ranked = sorted((_dullness(case), n) for n, (_, case) in enumerate(members))
        for rank, (dullness, n) in enumerate(ranked):
            run, case = members[n]
            found = Difference(row, run, case, rank, named.get(case.id, ""))
            passes = found.status == "accepted"
            key = rank > 0, _is_unanswered(case), rank, passes, any(dullness[:2]), not found.mistake
            keyed.append(((*key, case.grade != Grade.WRONG, -len(members)), found))
    return [found for _, found in sorted(keyed, key=lambda pair: pair[0])]


def kind_of(case: CaseResult) -> tuple[str, bool, Grade, str]:
    """Cases of one kind have the same grade for the same reason, but for its numbers."""
    # What follows a colon is often the adapter's own message, which can differ without end.
    reason = PARTICULARS.sub("", case.reason).partition(":")[0][:60]
    if case.grade == Grade.UNSUPPORTED:
        reason = ""
    return family_name(case.suite, case.group), case.must_be_refused, case.grade, reason


def _is_unanswered(case: CaseResult) -> bool:
    """Bad input, a refusal or a crash: there are no two answers to compare."""
    answer = case.evidence and case.evidence.answer
    return case.must_be_refused or not case.grade.at_least(Grade.WRONG) or "error" in (answer or {})


def _dullness(case: CaseResult) -> tuple[bool, int, int]:
    """Lowest for a small case whose golden lists neither hold one value, nor one for each sample."""
    if case.evidence is None or case.size not in READABLE:
        return True, case.evidence is None, abs(case.size - READABLE.start)
    lists = [value for value in case.evidence.expected.values() if isinstance(value, list)]
    return False, sum(len({*map(repr, one)}) in (1, case.size) for one in lists), case.size
