"""What every summary of a gate run says, whatever its format."""

from collections import Counter
from collections.abc import Sequence

from conformance.gate import GateResult
from conformance.protocol.verdicts import OUTCOMES, Grade
from conformance.results.coverage import coverage_of
from conformance.results.entry import levels_of
from conformance.results.model import CaseResult, NotRun, Run
from conformance.text import command_line, counted, one_line

NOT_RUN = "not run"
ONE_CASE_OUT = ("--out", "lodestar-case")
"""So that running one case does not replace the whole report that it was found in."""


def grade_grid(run: Run) -> list[list[str]]:
    """A header, then a row of counts for each linkage or operation."""
    several_suites = len({case.suite for case in run.cases}) > 1

    def label(case: CaseResult | NotRun) -> str:
        return f"{case.suite} {case.group}" if several_suites else case.group

    counts = Counter((label(case), str(case.grade)) for case in run.cases)
    counts.update((label(case), NOT_RUN) for case in run.not_run)
    usual = (g for g in Grade if g != Grade.UNDECIDED or any(c.grade == g for c in run.cases))
    columns = [*map(str, usual), *([NOT_RUN] if run.not_run else [])]
    rows = dict.fromkeys(row for row, _ in counts)
    return [
        ["", *columns],
        *([row, *(str(counts[row, c] or "-") for c in columns)] for row in rows),
    ]


def smallest(failures: Sequence[CaseResult], count: int) -> list[CaseResult]:
    """The smallest of each linkage and grade first, so that a few show the most."""
    seen: Counter[tuple[str, Grade]] = Counter()
    ranked = []
    for case in sorted(failures, key=lambda case: case.size):
        ranked.append((seen[case.group, case.grade], case))
        seen[case.group, case.grade] += 1
    return [case for _, case in sorted(ranked, key=lambda entry: entry[0])[:count]]


def reproduce_command(run: Run, case_id: str) -> str:
    if run.kind == "sklearn":
        suites = ["--suite", "all,large"] * ("large" in run.fixtures)
        words = ["--id", case_id, *suites, *run.options, *ONE_CASE_OUT]
        return command_line(["lodestar-ref", "matrix", *words])
    adapter = ["--", *run.command] if run.command else []
    return command_line(["lodestar-ref", "explain", case_id, *run.options, *adapter])


def diagnosis_lines(run: Run) -> list[str]:
    """The findings, and then what each mistake that they name is."""
    unsaid = [d for d in run.diagnoses if not any(d.cause in line for line in run.findings)]
    return [*run.findings, *(f"{d.name}: {d.cause} {d.fix}" for d in unsaid)]


def remarks(result: GateResult) -> list[str]:
    run, assessment = result.run, result.assessment
    lines = list(run.notes)
    if not run.labels_checked:
        lines.append("labels were not checked (--no-labels): these results cover the tree only")
    if assessment.undecided:
        what = "undecided (neither shown legal nor wrong)"
        lines.append(_listed(what, [case.id for case in assessment.undecided]))
    if assessment.improved:
        lines.append(_listed("better than the baseline", [case.id for case in assessment.improved]))
    if assessment.stale:
        lines.append(_listed("stale in the baseline (no such case)", assessment.stale))
    if assessment.improved or assessment.stale:
        lines.append("run with --update-baseline to record that")
    if run.not_run:
        lines.append(f"{counted(len(run.not_run), 'case')} not run: {run.stopped}")
    lines += [
        f"{counted(len(e.cases), 'case')} excluded: {one_line(e.reason)}" for e in run.excluded
    ]
    if run.cases:
        lines.append(f"covers {coverage_of([run])}")
    return lines


def conclusion(result: GateResult) -> str:
    run, assessment = result.run, result.assessment
    passed = len(run.cases) - len(run.failures())
    parts = [
        f"{passed:,} of {counted(len(run.cases) + len(run.not_run), 'case')} pass at level {levels_of([run])}"
    ]
    if assessment.failed:
        parts.append(f"{len(assessment.failed):,} fail")
    if assessment.undecided:
        parts.append(f"{len(assessment.undecided):,} are undecided")
    if assessment.known:
        parts.append(f"{len(assessment.known):,} are known failures in the baseline")
    if run.not_run:
        parts.append(f"{len(run.not_run):,} were not run")
    if run.excluded:
        parts.append(f"{len(run.excluded_cases):,} are excluded")
    return f"{OUTCOMES[result.exit_status]}: {', '.join(parts)}"


def _listed(what: str, ids: list[str]) -> str:
    return f"{counted(len(ids), 'case')} {what}: {', '.join(ids[:3])}{', ...' * (len(ids) > 3)}"
