"""A report as CSV, in which no text can act as a formula."""

from collections.abc import Iterable, Sequence

import pandas as pd

from conformance.operations import OPERATIONS
from conformance.protocol.verdicts import Checks, Grade
from conformance.reports.grid import Grid
from conformance.reports.tally import Bucket, checks_of, summed
from conformance.text import inert_cell

CHECKS = list(dict.fromkeys(check.name for o in OPERATIONS.values() for check in o.checks))
SUBGROUPS = {group for operation in OPERATIONS.values() for group in operation.groups}
GRADES = [grade for grade in Grade if grade != Grade.UNDECIDED]
RUN = ("run", "kind", "platform")


def grid_csv(grid: Grid) -> str:
    """A line for each run and suite, or each group of an operation that has several.

    The group's column keeps the name that it was released with. A check that was not made is empty.
    """
    header = [*RUN, "suite", "linkage", "judged", *GRADES, "differing", "failing", "not_run"]
    header += ["missing_shards", *(f"{check}_differing" for check in CHECKS), Grade.UNDECIDED]
    header += ["family", "bad_input", "bad_input_differing", "excluded"]
    parts: dict[tuple[str, str], list[Bucket]] = {}
    for bucket in grid.buckets:
        group = bucket.group if bucket.group in SUBGROUPS else ""
        parts.setdefault((bucket.suite, group), []).append(bucket)
    lines = []
    for row in grid.rows:
        for part, buckets in parts.items():
            counts = {bucket: row.buckets[bucket] for bucket in buckets if bucket in row.buckets}
            cell, bad = summed(counts.values()), summed(counts[b] for b in counts if b.bad_input)
            checks = {check for bucket in counts for check in checks_of(bucket.group)}
            made = [check.name for check in checks if cell.judged and row.checked(check)]
            lines.append(
                [
                    *(row.run.name, row.run.kind, row.run.platform, *part, cell.judged),
                    *(cell.grades[grade] for grade in GRADES),
                    *(cell.differing, cell.failing, cell.not_run, row.entry.missing_shards),
                    *(cell.checks[check] if check in made else None for check in CHECKS),
                    cell.grades[Grade.UNDECIDED],
                    " ".join(dict.fromkeys(bucket.family for bucket in buckets)),
                    *(bad.judged, bad.differing, cell.excluded),
                ]
            )
    return _csv(header, lines)


def differences_csv(grid: Grid) -> str:
    """A line for each case that does not match its golden answer."""
    fields = ("suite", "group", "id", "size", "grade", "known", "reason")
    lines = (
        [
            *(row.run.name, row.run.kind, row.run.platform),
            *(getattr(case, name) for name in fields),
            *(getattr(case.checks, name) for name in Checks.__struct_fields__),
        ]
        for row in grid.rows
        for case in row.run.cases
        if not case.passes(Grade.EXACT)
    )
    return _csv([*RUN, *fields, *Checks.__struct_fields__], lines)


def _csv(header: Sequence[str], lines: Iterable[Sequence[object]]) -> str:
    cells = [[inert_cell(v) if isinstance(v, str) else v for v in line] for line in lines]
    frame = pd.DataFrame(cells, columns=list(header), dtype=object)
    return frame.to_csv(index=False, lineterminator="\n")
