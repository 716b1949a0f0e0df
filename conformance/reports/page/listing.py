"""The data behind the page's list of differences."""

from collections.abc import Sequence

import msgspec

from conformance.operations import SUITES
from conformance.reports.causes import Difference
from conformance.reports.findings import witness_command
from conformance.reports.grid import Grid, families_of, title_of
from conformance.reports.page.packing import Pool, packed
from conformance.reports.page.terms import TERMS
from conformance.reports.summary import reproduce_command
from conformance.reports.tally import bucket_of, failed_checks
from conformance.results.model import Change
from conformance.runner.run import EVIDENCE_SIZE
from conformance.text import one_line, printable

SLOT = "CASE-ID-SLOT"
"""Stands in a command for the id of a case, so that most cases of a run share one."""


def pack_listing(
    grid: Grid, differences: Sequence[Difference], changes: Sequence[Change], budget: int
) -> tuple[str, int]:
    """With how many of the differences it holds. To fit, reasons shrink and then the last go."""
    longest_reason, count = 500, len(differences)
    while True:
        listing = packed(_listing(grid, differences[:count], changes, longest_reason))
        if len(listing) <= budget or not count:
            return listing, count
        if longest_reason > 100:
            longest_reason = 100
        else:
            count = int(count * 0.9 * budget / len(listing))


def _listing(
    grid: Grid, differences: Sequence[Difference], changes: Sequence[Change], longest_reason: int
) -> dict[str, object]:
    pool, numbers = Pool(), {row: number for number, row in enumerate(grid.rows)}
    commands = {id(p): reproduce_command(p, SLOT) for row in grid.rows for p in row.entry.parts}
    lines = []
    # A run's cases lie together and in the order of their ids, which packs best.
    for position, found in sorted(
        enumerate(differences), key=lambda pair: (numbers[pair[1].row], pair[1].case.id)
    ):
        case, bucket = found.case, bucket_of(found.case)
        command, usual = reproduce_command(found.run, case.id), commands[id(found.run)]
        kind = {
            "run": numbers[found.row],
            "family": bucket.family,
            "suite": case.suite,
            "group": case.group,
            "input": "bad" if bucket.bad_input else "good",
            "grade": case.grade,
            "status": found.status,
            "checks": failed_checks(case),
            "mistake": one_line(found.mistake),
            "command": usual if command == usual.replace(SLOT, case.id, 1) else command,
        }
        texts = case.id, one_line(case.reason, longest_reason), msgspec.json.encode(kind).decode()
        lines.append([position, case.size, *map(pool.number, texts)])
    return {
        "runs": [
            {"key": row.label, "name": row.run.name, "label": one_line(row.label, 80)}
            for row in grid.rows
        ],
        "columns": list(zip(*lines, strict=True)),
        "texts": pool.texts,
        "slot": SLOT,
        "largest": EVIDENCE_SIZE,
        "changes": [
            {
                "id": printable(change.witness.id),
                "size": change.witness.size,
                "suite": change.suite,
                "before": one_line(change.before.sklearn),
                "after": one_line(change.after.sklearn),
                "effects": "; ".join(change.effects),
                "tolerated": change.tolerated,
                "command": witness_command(change),
            }
            for change in changes
        ],
        "titles": {family: title_of(family) for family in families_of(grid.rows)},
        "suites": [[name, suite.holds.replace("`", "")] for name, suite in SUITES.items()],
        "terms": TERMS,
    }
