"""A gate run as plain text."""

import textwrap
from collections.abc import Sequence

from conformance.gate import GateResult
from conformance.reports.summary import (
    conclusion,
    diagnosis_lines,
    grade_grid,
    remarks,
    reproduce_command,
    smallest,
)
from conformance.results.model import CaseResult, Run
from conformance.text import one_line, printable

SHOWN = 4
STDERR_LINES = 5


def terminal_summary(result: GateResult) -> str:
    run = result.run
    sections = [aligned(grade_grid(run))]
    # When nothing works, one message says more than a list of failures.
    if result.assessment.failed and result.exit_status == 1:
        failures = [_failure(run, case) for case in smallest(result.assessment.failed, SHOWN)]
        sections.append("\n".join(["Smallest failures", *failures]))
    if run.findings:
        lines = diagnosis_lines(run)
        lines += [f"to read a rule: lodestar-ref docs {one.section}" for one in run.stages[:1]]
        sections.append("\n".join(["Diagnosis", *(f"  {line}" for line in lines)]))
    sections.append("\n".join([*remarks(result), conclusion(result)]))
    return printable("\n\n".join(sections))


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """The first column to the left and the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )


def _failure(run: Run, case: CaseResult) -> str:
    tail = "\n".join(line[-200:] for line in case.stderr.splitlines()[-STDERR_LINES:])
    lines = [
        f"  {one_line(case.id)}: {case.grade}: {case.reason}",
        textwrap.indent(tail, "    | "),
        f"    {reproduce_command(run, case.id)}",
    ]
    return "\n".join(filter(None, lines))
