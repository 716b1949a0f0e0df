"""The gate: run a selection of cases, and hold the results against a level and a baseline."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from conformance.cases.selection import Selection, select_cases, suite_sizes
from conformance.cases.store import Fixtures
from conformance.errors import CannotJudgeError
from conformance.files import locked
from conformance.operations import group_of
from conformance.protocol.case import Case
from conformance.protocol.verdicts import LEVELS, Grade
from conformance.results.baseline import (
    Assessment,
    Baseline,
    hold_against,
    is_new_failure,
    read_baseline,
    updated,
    write_baseline,
)
from conformance.results.model import NotRun, Run
from conformance.runner.adapter import Adapter
from conformance.runner.run import Judged, run_cases


@dataclass(frozen=True)
class Gate:
    selection: Selection = field(default_factory=Selection)
    level: Grade = Grade.EXACT
    baseline: Path | None = None
    update_baseline: bool = False
    fail_fast: bool = False
    diagnose: bool = True


@dataclass(frozen=True)
class GateResult:
    run: Run
    assessment: Assessment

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
    cases, fixtures = select_cases(gate.selection)
    judged = run_cases(
        adapter,
        cases,
        labels=gate.selection.labels,
        stop_at=(lambda r: is_new_failure(r, gate.level, baseline)) if gate.fail_fast else None,
        on_progress=(lambda done: on_progress(done, len(cases))) if on_progress else None,
    )
    run = as_run(name, judged, cases, fixtures, gate.selection)
    run.level, run.notes = gate.level, list(adapter.notes)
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

        run.diagnoses, run.findings = diagnose(cases, judged, labels=gate.selection.labels)
    return GateResult(run, assessment)


def as_run(
    name: str, judged: Judged, cases: list[Case], fixtures: Fixtures, selection: Selection
) -> Run:
    done = {result.id for result in judged.results}
    not_run = [
        NotRun(case.id, case.suite, group_of(case.request)) for case in cases if case.id not in done
    ]
    return Run(
        name=name,
        options=[
            *(["--fixtures", str(selection.source)] if selection.source else []),
            *(["--sklearn", selection.sklearn] if selection.sklearn else []),
            *([] if selection.labels else ["--no-labels"]),
        ],
        fixtures=fixtures.hashes,
        suite_sizes=suite_sizes(selection, fixtures),
        strength=fixtures.manifest.strength if fixtures.manifest else None,
        labels_checked=selection.labels,
        shard=selection.shard,
        stopped=judged.stopped if not_run else "",
        not_run=not_run,
        cases=judged.results,
    )


def _opening_baseline(gate: Gate) -> Baseline:
    if gate.level not in LEVELS:
        raise CannotJudgeError(f"the level must be one of {', '.join(LEVELS)}")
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
