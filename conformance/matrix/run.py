"""The matrix: the reference and each scikit-learn, as adapters to the one runner."""

import sys
from collections.abc import Sequence
from pathlib import Path

from conformance.cases.selection import Selection, select_cases
from conformance.gate import as_run
from conformance.matrix.changes import Version, find_changes
from conformance.matrix.judging import judge_command, mark_known
from conformance.matrix.targets import INSTALLED, LATEST, Target, choose_targets, prepare
from conformance.matrix.workers import OnProgress, Workers
from conformance.protocol.verdicts import Grade
from conformance.results.model import Matrix, Run
from conformance.runner.run import Judged

REFERENCE = ["adapter", "reference"]


def run_matrix(
    versions: Sequence[str],
    pythons: Sequence[str],
    selection: Selection,
    cache: Path,
    on_progress: OnProgress | None = None,
) -> Matrix:
    wanted, workers = choose_targets(versions, pythons), Workers(on_progress)
    cases, fixtures = select_cases(selection)
    targets = prepare(wanted, cache, workers)
    if not versions and not pythons and not any(target.environment for target in targets):
        targets += prepare(choose_targets([INSTALLED], []), cache, workers)

    def judge(target: Target | None) -> Judged:
        if target is None:
            # -P keeps a module named conformance in the user's folder from being run.
            command = [sys.executable, "-P", "-m", "conformance", *REFERENCE]
            return judge_command("reference", command, cases, workers)
        if target.environment is None:
            return Judged([], {}, target.unavailable)
        judged = judge_command(target.name, target.environment.adapter, cases, workers)
        pinned = target.pin is not None and target.asked != LATEST
        return mark_known(judged, cases, target.environment.build, pinned=pinned)

    first, *others = workers.map("runs", judge, [None, *targets])
    reference = as_run("reference", first, cases, fixtures, selection)
    reference.kind, reference.command = "reference", ["lodestar-ref", *REFERENCE]
    runs, ran = [reference], []
    for target, judged in zip(targets, others, strict=True):
        run = Run(name=target.name, stopped=target.unavailable, cases=[])
        if target.environment:
            run = as_run(target.name, judged, cases, fixtures, selection)
            run.build, run.platform = target.environment.build, target.environment.build.platform
            ran.append(Version(run.build, target, judged))
        run.kind, run.target = "sklearn", target.asked
        run.options = [*target.options, *run.options]
        runs.append(run)
    return Matrix(runs=runs, changes=find_changes(ran, cases, cache, workers))


def exit_status(matrix: Matrix) -> int:
    if not any(run.cases for run in matrix.runs if run.kind == "sklearn"):
        return 2
    grades = {case.grade for run in matrix.runs for case in run.unexpected()}
    if grades - {Grade.UNDECIDED} or any(run.not_run for run in matrix.runs):
        return 1
    return 2 if grades else 0
