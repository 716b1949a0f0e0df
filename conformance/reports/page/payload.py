"""The data behind the page's list of differences and its viewer, without repeats and packed."""

import base64
import gzip
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from conformance.cases.model import Answer, Request
from conformance.errors import CannotJudgeError
from conformance.operations.agglomerative.departure import Departure, find_departure
from conformance.reports.grid import Grid, column_of
from conformance.reports.summary import reproduce_command
from conformance.results.model import CaseResult, Change, Evidence
from conformance.text import one_line, printable
from conformance.verdicts import Grade

BUDGET = 4_300_000
"""Bytes for both parts together, which leaves room for the rest of a 5 MB page."""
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
            (number, case)
            for number, row in enumerate(grid.rows)
            for case in row.run.cases
            if not case.passes(Grade.EXACT)
        ),
        key=lambda entry: entry[1].size,
    )
    for longest_reason in (500, 100, 20):
        index = _packed(_index(grid, differences, longest_reason))
        if len(index) < BUDGET / 3:
            break
    kept, departures = [case for _, case in differences], _Departures()
    while True:
        details = _packed(_details(kept, changes, departures))
        if len(index) + len(details) <= BUDGET or not kept:
            return Payload(index, details)
        kept = kept[: int(len(kept) * min(0.9, max(0, BUDGET - len(index)) / len(details)))]


class _Departures:
    """The cuts of one tree depart at the same merge, so that is found once."""

    def __init__(self) -> None:
        self._merges: dict[bytes, Departure] = {}

    def find(self, request: Request, expected: Answer, answer: Answer | None) -> Departure | None:
        tree = [request.get(name) for name in ("samples", "linkage", "metric", "connectivity")]
        key = msgspec.json.encode([tree, expected.get("children"), (answer or {}).get("children")])
        try:
            found = self._merges.get(key) or find_departure(request, expected, answer)
        except (LookupError, TypeError, ValueError) as error:
            raise CannotJudgeError(
                f"the results are damaged: case {request.get('id')!r} is not usable ({error!r})"
            ) from None
        if found and found.kind == "merge":
            self._merges[key] = found
        return found


def _index(
    grid: Grid, differences: Sequence[tuple[int, CaseResult]], longest_reason: int
) -> dict[str, object]:
    pool = _Pool()
    runs = [
        {"label": one_line(row.label, 80), "command": reproduce_command(row.run, SLOT)}
        for row in grid.rows
    ]
    lines = []
    for number, case in differences:
        run = grid.rows[number].run
        status = case.known or ("accepted" if case.passes(run.level) else "fails")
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


def _details(
    cases: Sequence[CaseResult], changes: Sequence[Change], departures: _Departures
) -> dict[str, object]:
    pool = _Pool()

    def shown(evidence: Evidence) -> dict[str, Any]:
        departure = None
        if "samples" in evidence.request:
            departure = departures.find(evidence.request, evidence.expected, evidence.answer)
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
