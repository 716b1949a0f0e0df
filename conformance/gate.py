"""The gate: run a selection of cases, and hold the results against a level and a baseline."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from conformance.cases.patterns import UNSUPPORTED
from conformance.cases.selection import Selection, choose, suite_sizes
from conformance.cases.store import Fixtures
from conformance.errors import CannotJudgeError
from conformance.files import locked
from conformance.operations import FAMILY_OF_SUITE, SUITES, group_of
from conformance.protocol.case import Case
from conformance.protocol.verdicts import Grade
from conformance.results.advice import Advice, advice_for
from conformance.results.baseline import (
    Assessment,
    Baseline,
    hold_against,
    is_new_failure,
    read_baseline,
    updated,
    write_baseline,
)
from conformance.results.levels import Levels
from conformance.results.model import CaseResult, Excluded, NotRun, Run
from conformance.runner.adapter import Adapter
from conformance.runner.run import Judged, run_cases


@dataclass(frozen=True)
class Gate:
    selection: Selection = field(default_factory=Selection)
    levels: Levels = field(default_factory=Levels)
    baseline: Path | None = None
    update_baseline: bool = False
    fail_fast: bool = False
    diagnose: bool = True
    effort: int = 1
    """Multiplies the diagnosis's budget of work."""


@dataclass(frozen=True)
class GateResult:
    run: Run
    assessment: Assessment
    advice: Advice | None = None

    @property
    def exit_status(self) -> int:
        if self.run.not_run and not _answered_any(self.run):
            return 2
        if self.assessment.failed or self.run.not_run or not _answered_any(self.run):
            return 1
        return 2 if self.assessment.undecided else 0


def run_gate(
    gate: Gate, adapter: Adapter, name: str, on_progress: Callable[[int, int], object] | None = None
) -> GateResult:
    baseline = _opening_baseline(gate)
    cases, excluded, fixtures = choose(gate.selection)
    _check_level_names(gate.levels, fixtures)
    declining = next((e for e in gate.selection.exclusions if UNSUPPORTED in e.patterns), None)

    def stops(result: CaseResult) -> bool:
        level = gate.levels.of(result.suite, result.group)
        is_excused = declining and result.grade == Grade.UNSUPPORTED
        return not is_excused and is_new_failure(result, level, baseline)

    judged = run_cases(
        adapter,
        cases,
        labels=gate.selection.labels,
        stop_at=stops if gate.fail_fast else None,
        on_progress=(lambda done: on_progress(done, len(cases))) if on_progress else None,
    )
    run = as_run(name, judged, cases, fixtures, gate.selection)
    run.level, run.levels = gate.levels.default, dict(gate.levels.named)
    run.notes = list(adapter.notes)
    run.excluded = [
        Excluded(reason=one.reason, patterns=list(one.patterns), cases=list(map(_unjudged, hit)))
        for one, hit in excluded
    ]
    if declining:
        _exclude_unsupported(run, declining.reason)
    if gate.update_baseline and gate.baseline:
        if run.not_run or not _answered_any(run):
            run.notes.append(
                "the baseline was left as it was: the run was incomplete or got no answer"
            )
        else:
            # Read again, since another shard may have written it during this run.
            with locked(gate.baseline):
                baseline = updated(_opening_baseline(gate), run, fixtures)
                write_baseline(gate.baseline, baseline)
            run.notes.append(f"wrote the baseline {gate.baseline}")
    assessment = hold_against(run, baseline, fixtures)
    if gate.diagnose and assessment.failed and (judged.answers or _answered_any(run)):
        from conformance.diagnosis import diagnose

        account = diagnose(cases, judged, adapter, labels=run.labels_checked, effort=gate.effort)
        run.stages, run.diagnoses = account.stages, account.diagnoses
        run.findings, run.diagnosis_cut_short = account.findings, account.cut_short
    advice = advice_for(run, cases, baseline) if assessment.failed and not run.not_run else None
    return GateResult(run, assessment, advice)


def as_run(
    name: str, judged: Judged, cases: list[Case], fixtures: Fixtures, selection: Selection
) -> Run:
    done = {result.id for result in judged.results}
    not_run = [_unjudged(case) for case in cases if case.id not in done]
    return Run(
        name=name,
        options=[
            *(["--fixtures", str(selection.source)] if selection.source else []),
            *(["--sklearn", selection.sklearn] if selection.sklearn else []),
            *([] if selection.labels else ["--no-labels"]),
            *(["--precision", "single"] if selection.precision == "single" else []),
        ],
        fixtures=fixtures.hashes,
        suite_sizes=suite_sizes(selection, fixtures),
        strength=fixtures.manifest.strength if fixtures.manifest else None,
        labels_checked=selection.labels,
        precision=selection.precision,
        shard=selection.shard,
        stopped=judged.stopped if not_run else "",
        not_run=not_run,
        cases=judged.results,
    )


def _exclude_unsupported(run: Run, reason: str) -> None:
    declined = [NotRun(c.id, c.suite, c.group) for c in run.cases if c.grade == Grade.UNSUPPORTED]
    if declined:
        run.excluded.append(Excluded(reason=reason, patterns=[UNSUPPORTED], cases=declined))
        run.cases = [case for case in run.cases if case.grade != Grade.UNSUPPORTED]


def _unjudged(case: Case) -> NotRun:
    return NotRun(case.id, case.suite, group_of(case.request))


def _check_level_names(levels: Levels, fixtures: Fixtures) -> None:
    pairs = {(case.suite, group_of(case.request)) for case in fixtures.cases}
    pairs |= {(suite, group) for suite in SUITES for group in FAMILY_OF_SUITE[suite].groups}
    known = {name for suite, group in pairs for name in (suite, group, f"{suite}/{group}")}
    if unknown := levels.named.keys() - known:
        raise CannotJudgeError(
            f"[levels] names {min(unknown)!r}, which is no suite, linkage or operation"
        )


def _opening_baseline(gate: Gate) -> Baseline:
    if gate.update_baseline and (gate.baseline is None or gate.fail_fast):
        raise CannotJudgeError("--update-baseline needs --baseline FILE, and no --fail-fast")
    if gate.baseline and not gate.baseline.exists() and not gate.update_baseline:
        raise CannotJudgeError(
            f"there is no baseline {gate.baseline}; write it with --update-baseline"
        )
    return read_baseline(gate.baseline) if gate.baseline and gate.baseline.exists() else {}


def _answered_any(run: Run) -> bool:
    """A baseline can excuse any one case, but not a port that answers none."""
    return any(case.grade.at_least(Grade.WRONG) for case in run.cases)
