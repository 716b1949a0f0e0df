"""Prove fixtures: their hashes and form, the reference, each linkage's definition, live scikit-learn."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from conformance.adapters.standalone import probe, scikit
from conformance.cases.model import Build, Case
from conformance.cases.selection import Selection, select_cases
from conformance.matrix.judging import mark_known
from conformance.operations import check_case, reference_answer
from conformance.operations.agglomerative.grading import height_tolerance
from conformance.operations.agglomerative.structure import read_answer
from conformance.operations.agglomerative.validity import find_fault
from conformance.runner.adapter import FunctionAdapter
from conformance.runner.run import agrees, run_cases
from conformance.verdicts import Grade
from lodestar_ref.speed.compiler import avoid_first_compile


class Proof(NamedTuple):
    claim: str
    checked: int
    failed: list[str]
    not_run: str = ""


def verify(source: Path | None, suites: Sequence[str]) -> Iterator[Proof]:
    avoid_first_compile()
    cases, _ = select_cases(Selection(source, suites))  # This checks the hashes.
    yield _prove("every case is well formed", cases, _well_formed)
    yield _prove("the reference agrees", cases, lambda c: agrees(c, reference_answer(c.request)))
    trees = [case for case in cases if "children" in case.expected]
    yield _prove("every tree is legal by its linkage's definition", trees, _legal)
    build = msgspec.convert(probe.describe(), Build)
    claim = f"scikit-learn {build.sklearn} gives a recorded answer"
    if build.fused:
        yield Proof(claim, 0, [], f"this build's arithmetic differs in: {', '.join(build.fused)}")
    else:
        yield Proof(claim, len(cases), _unrecorded(cases, build))


def _prove(claim: str, cases: list[Case], holds: Callable[[Case], bool]) -> Proof:
    return Proof(claim, len(cases), [case.id for case in cases if not holds(case)])


def _well_formed(case: Case) -> bool:
    try:
        check_case(case)
    except ValueError:
        return False
    return True


def _legal(case: Case) -> bool:
    return not find_fault(
        case.request, read_answer(case, case.expected, True), height_tolerance(case)
    )


def _unrecorded(cases: list[Case], build: Build) -> list[str]:
    judged = run_cases(FunctionAdapter(scikit.answer), cases)
    results = mark_known(judged, cases, build, pinned=False).results
    return [result.id for result in results if not (result.known or result.passes(Grade.EXACT))]
