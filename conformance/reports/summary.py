"""What every summary of a gate run says, whatever its format."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from conformance.gate import GateResult
from conformance.protocol.verdicts import OUTCOMES, Grade
from conformance.results.advice import answered_suites
from conformance.results.coverage import coverage_of
from conformance.results.entry import levels_of
from conformance.results.model import CaseResult, NotRun, Run
from conformance.text import command_line, counted, one_line

NOT_RUN = "not run"
LONG_TABLE = 16
ONE_CASE_OUT = ("--out", "lodestar-case")
"""So that running one case does not replace the whole report that it was found in."""


def grade_grid(run: Run) -> list[list[str]]:
    """A header, then a row of counts for each linkage or operation, or for a suite's rest."""
    labels = _row_labels(run)
    counts = Counter((labels[case.suite, case.group], str(case.grade)) for case in run.cases)
    counts.update((labels[case.suite, case.group], NOT_RUN) for case in run.not_run)
    usual = (g for g in Grade if g != Grade.UNDECIDED or any(c.grade == g for c in run.cases))
    columns = [*map(str, usual), *([NOT_RUN] if run.not_run else [])]
    rows = dict.fromkeys(labels.values())
    return [
        ["", *columns],
        *([row, *(str(counts[row, c] or "-") for c in columns)] for row in rows),
    ]


def _row_labels(run: Run) -> dict[tuple[str, str], str]:
    """By suite and group. In a long table, only a group with a failing answer has its own row."""
    groups: defaultdict[str, dict[str, None]] = defaultdict(dict)
    cases: list[CaseResult | NotRun] = [*run.cases, *run.not_run]
    for case in cases:
        groups[case.suite][case.group] = None
    is_long = len(groups) > 1 and sum(map(len, groups.values())) > LONG_TABLE
    failing = {(c.suite, c.group) for c in run.failures() if c.grade != Grade.UNSUPPORTED}
    labels = {}
    for suite, names in groups.items():
        apart = [name for name in names if not is_long or (suite, name) in failing]
        for name in apart:
            alone = len(names) == 1 and name.replace("_", "-") == suite
            labels[suite, name] = name if len(groups) == 1 or alone else f"{suite} {name}"
        rest = f"{suite}, the rest" if apart else suite
        labels |= {(suite, name): rest for name in names if name not in apart}
    return labels


def smallest(failures: Sequence[CaseResult], count: int) -> list[CaseResult]:
    """The smallest of each linkage and grade first, so that a few show the most.

    Of those, wrong answers come before legal ones and missed refusals. The unsupported come last of all.
    """
    seen: Counter[tuple[str, Grade]] = Counter()
    ranked = []
    for case in sorted(
        failures, key=lambda case: (case.digest == "answered", case.passes(Grade.VALID), case.size)
    ):
        ranked.append(((case.grade == Grade.UNSUPPORTED, seen[case.group, case.grade]), case))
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
    """The findings, and then whatever they leave unsaid of each mistake's cause and fix."""
    lines, said = list(run.findings), "\n".join(run.findings).lower()
    for one in run.diagnoses:
        if unsaid := [s for s in (one.cause, one.fix) if s.lower().rstrip(".") not in said]:
            lines.append(f"{one.name}: {' '.join(unsaid)}")
    return lines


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
    if run.precision == "single" and (excused := sum(case.accidental for case in run.cases)):
        lines.append(
            f"{counted(excused, 'case')} pass with another legal choice, as float32 cannot tell"
        )
    if run.cases:
        lines.append(f"covers {coverage_of([run])}")
    return lines + list(_advice(result))


def _advice(result: GateResult) -> Iterator[str]:
    run, advice = result.run, result.advice
    if not result.assessment.failed or run.not_run:
        return
    if suites := answered_suites(run):
        yield f"it declines whole suites, and answers: {command_line(['--suite', ','.join(suites)])}"
    if advice and advice.options:
        rest = f", if a baseline records {advice.left:,} of them" * bool(advice.left)
        cases = counted(advice.kept, "case")
        yield f"it would pass today on {cases}{rest}, with: {command_line(advice.options)}"
    elif advice:
        yield "no kind of case holds these failures; a baseline can record them as known"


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
