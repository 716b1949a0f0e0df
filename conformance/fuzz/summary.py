"""A fuzzing run as plain text, and as an exit status."""

from pathlib import Path

import msgspec

from conformance.fuzz.campaign import Findings
from conformance.fuzz.hunt import Plan
from conformance.protocol.verdicts import OUTCOMES, Grade
from conformance.text import command_line, counted, printable


def exit_status(findings: Findings) -> int:
    if not findings.grades.keys() - {Grade.ERROR}:
        return 2
    if findings.stopped or any(failure.grade != Grade.UNDECIDED for failure in findings.failures):
        return 1
    return 2 if findings.failures else 0


def fuzz_summary(findings: Findings, plan: Plan, folder: Path) -> str:
    lines = []
    for failure in findings.failures:
        shown = {
            name: value
            for name, value in failure.request.items()
            # The id has the operation or the linkage.
            if name not in ("id", "op", "linkage") and (name, value) != ("metric", "euclidean")
        }
        lines += [
            f"{failure.request['id']}: {failure.grade}: {failure.reason}",
            f"  {msgspec.json.encode(shown).decode()}  (seen {counted(failure.occurrences, 'time')})",
        ]
    if findings.failures:
        replay = ["lodestar-ref", "check", "--fixtures", str(folder), *plan.replay]
        lines += ["", f"Saved in {folder}. To replay them:", f"  {command_line(replay)}", ""]
    if not plan.labels:
        lines.append("labels were not checked (--no-labels)")
    if findings.stopped:
        lines.append(f"stopped early: {findings.stopped}")
    grades = ", ".join(f"{number:,} {grade}" for grade, number in findings.grades.items())
    outcome, cases = OUTCOMES[exit_status(findings)], counted(findings.cases, "fresh case")
    levels = " or ".join(dict.fromkeys([findings.level, *findings.levels.values()]))
    levels += " in single precision" * (findings.precision == "single")
    excluded = f", {findings.excluded:,} are excluded" * bool(findings.excluded)
    grades = grades and f" ({grades})"
    lines.append(
        f"{outcome}: {cases} with seed {findings.seed} at level {levels}{grades}{excluded}"
    )
    return printable("\n".join(lines))
