"""A gate run as Markdown, for a CI job's summary page."""

from conformance.gate import GateResult
from conformance.reports.markup import code_block, escaped, table
from conformance.reports.summary import (
    conclusion,
    diagnosis_lines,
    grade_grid,
    remarks,
    reproduce_command,
    smallest,
)

SHOWN = 8


def job_summary(result: GateResult) -> str:
    run = result.run
    blocks = [
        f"## {escaped(run.name)}",
        f"**{escaped(conclusion(result))}**",
        table(grade_grid(run)),
    ]
    blocks += [f"- {escaped(line)}" for line in remarks(result)]
    if run.findings:
        blocks += ["### Diagnosis", *(f"- {escaped(line)}" for line in diagnosis_lines(run))]
    if result.assessment.failed:
        blocks.append("### Smallest failures")
    for case in smallest(result.assessment.failed, SHOWN):
        blocks.append(f"**{escaped(case.id)}** is {case.grade}: {escaped(case.reason)}")
        blocks += [
            code_block(text) for text in (case.stderr, reproduce_command(run, case.id)) if text
        ]
    return "\n\n".join(blocks) + "\n"
