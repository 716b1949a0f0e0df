"""The data behind the page's list of differences and its viewer, without repeats and packed."""

import base64
import gzip
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from conformance.errors import CannotJudgeError
from conformance.operations import family_of
from conformance.protocol.case import Answer
from conformance.protocol.verdicts import Grade
from conformance.reports.grid import Grid, column_of
from conformance.reports.summary import reproduce_command
from conformance.results.model import CaseResult, Change, Evidence, Run
from conformance.text import one_line, printable

BUDGET = 4_300_000
"""Bytes for both parts together, which leaves room for the rest of a 5 MB page."""
MOST_DETAILED = 50_000
"""Details of more cases than this are not worked out only to be dropped."""
SLOT = "CASE-ID-SLOT"
"""Stands in a run's command for the id of a case."""


class Payload(NamedTuple):
    listing: str
    """What the list needs."""
    details: str
    """What the viewer needs, which the page unpacks only when asked."""


class _Pool:
    """Texts by number, each kept once."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def text(self, text: str) -> int:
        return self.numbers.setdefault(text, len(self.numbers))

    def fields(self, fields: Answer) -> dict[str, int]:
        """Values stay JSON text, because a browser would round large integers."""
        return {
            one_line(name, 40): self.text(printable(msgspec.json.encode(value).decode()))
            for name, value in fields.items()
            if name != "id"
        }


def build_payload(grid: Grid, changes: Sequence[Change]) -> Payload:
    """If it will not fit, the largest cases go without their details, and then reasons shrink."""
    differences = sorted(
        (
            (number, run, case)
            for number, row in enumerate(grid.rows)
            for run, case in row.entry.judged()
            if not case.passes(Grade.EXACT)
        ),
        key=lambda entry: entry[2].size,
    )
    for longest_reason in (500, 100, 20):
        index = _packed(_index(grid, differences, longest_reason))
        if len(index) < BUDGET / 3:
            break
    kept = [case for _, _, case in differences[:MOST_DETAILED]]
    while True:
        details = _packed(_details(kept, changes))
        if len(index) + len(details) <= BUDGET or not kept:
            return Payload(index, details)
        kept = kept[: int(len(kept) * min(0.9, max(0, BUDGET - len(index)) / len(details)))]


def _departure(evidence: Evidence) -> object:
    try:
        return family_of(evidence.request).departure(*msgspec.structs.astuple(evidence))
    except (LookupError, TypeError, ValueError) as error:
        raise CannotJudgeError(
            f"the results are damaged: case {evidence.request.get('id')!r} is not usable ({error!r})"
        ) from None


def _index(
    grid: Grid, differences: Sequence[tuple[int, Run, CaseResult]], longest_reason: int
) -> dict[str, object]:
    pool = _Pool()
    runs = [
        {"label": one_line(row.label, 80), "command": reproduce_command(row.run, SLOT)}
        for row in grid.rows
    ]
    lines = []
    for number, run, case in differences:
        missed = "undecided" if case.grade == Grade.UNDECIDED else "fails"
        status = case.known or ("accepted" if case.passes(run.level_of(case)) else missed)
        texts = (
            case.id,
            *column_of(case),
            case.grade,
            status,
            one_line(case.reason, longest_reason),
        )
        # Most ids need no quoting, and so no command of their own.
        command = reproduce_command(run, case.id)
        own = "" if command == runs[number]["command"].replace(SLOT, case.id, 1) else command
        lines.append([number, case.size, *(pool.text(printable(text)) for text in (*texts, own))])
    return {"runs": runs, "slot": SLOT, "lines": lines, "texts": list(pool.numbers)}


def _details(cases: Sequence[CaseResult], changes: Sequence[Change]) -> dict[str, object]:
    pool = _Pool()

    def shown(evidence: Evidence) -> dict[str, Any]:
        departure = _departure(evidence)
        return {
            "request": pool.fields(evidence.request),
            "expected": pool.fields(evidence.expected),
            "answer": pool.fields(evidence.answer or {}),
            "departure": pool.text(msgspec.json.encode(departure).decode()),
        }

    witnesses = [
        shown(Evidence(c.witness.request, c.witness.after, c.witness.before)) for c in changes
    ]
    entries = [
        (shown(case.evidence) if case.evidence else {})
        | {"stderr": pool.text(printable(case.stderr))}
        for case in cases
    ]
    return {"cases": entries, "witnesses": witnesses, "texts": list(pool.numbers)}


def _packed(data: object) -> str:
    return base64.b64encode(gzip.compress(msgspec.json.encode(data), 6, mtime=0)).decode()
