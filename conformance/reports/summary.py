"""What every summary of a gate run says, whatever its format."""

from collections import Counter
from collections.abc import Sequence

from conformance.gate import GateResult
from conformance.protocol.verdicts import OUTCOMES, Grade
from conformance.results.model import CaseResult, NotRun, Run
from conformance.text import command_line, counted

NOT_RUN = "not run"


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
        return command_line(["lodestar-ref", "matrix", "--id", case_id, *suites, *run.options])
    adapter = ["--", *run.command] if run.command else []
    return command_line(["lodestar-ref", "explain", case_id, *run.options, *adapter])


def diagnosis_lines(run: Run) -> list[str]:
    """The findings, and then what each mistake that they name is."""
    unsaid = [d for d in run.diagnoses if not any(d.cause in line for line in run.findings)]
    return [*run.findings, *(f"{d.name}: {d.cause} {d.fix}" for d in unsaid)]


def remarks(result: GateResult) -> list[str]:
    run, standing = result.run, result.standing
    lines = list(run.notes)
    if not run.labels_checked:
        lines.append("labels were not checked (--no-labels): these results cover the tree only")
    if standing.improved:
        lines.append(_listed("better than the baseline", [case.id for case in standing.improved]))
    if standing.stale:
        lines.append(_listed("stale in the baseline (no such case)", standing.stale))
    if standing.improved or standing.stale:
        lines.append("run with --update-baseline to record that")
    if run.not_run:
        lines.append(f"{counted(len(run.not_run), 'case')} not run: {run.stopped}")
    return lines


def conclusion(result: GateResult) -> str:
    run, standing = result.run, result.standing
    passed = len(run.cases) - len(standing.failed) - len(standing.known)
    parts = [
        f"{passed:,} of {counted(len(run.cases) + len(run.not_run), 'case')} pass at level {run.level}"
    ]
    if standing.failed:
        parts.append(f"{len(standing.failed):,} fail")
    if standing.known:
        parts.append(f"{len(standing.known):,} are known failures in the baseline")
    if run.not_run:
        parts.append(f"{len(run.not_run):,} were not run")
    return f"{OUTCOMES[result.exit_status]}: {', '.join(parts)}"


def _listed(what: str, ids: list[str]) -> str:
    return f"{counted(len(ids), 'case')} {what}: {', '.join(ids[:3])}{', ...' * (len(ids) > 3)}"
