"""A row is legal if no sample outside it is nearer than one inside, and its values are true."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from conformance.operations.neighbors import FAMILY, OP
from conformance.protocol.case import Answer, Case, Request
from conformance.protocol.distances import (
    ROUNDING,
    Floats,
    distances_from,
    has_exact_distances,
    samples_of,
)
from conformance.text import counted


class Fault(NamedTuple):
    stage: str
    reason: str
    row: int | None = None


def with_self(request: Request) -> bool:
    chosen = request["include_self"]
    return bool(request["mode"] == "connectivity" if chosen == "auto" else chosen)


def find_faults(case: Case, answer: Answer) -> Iterator[Fault]:
    """Only the first means anything: each check takes those before it to have passed."""
    request, samples = case.request, samples_of(case.request)
    for field in ("indices", "data"):
        if len(answer[field]) != len(samples):
            found = counted(len(answer[field]), "row")
            yield Fault("edges", f"{field} has {found} for {counted(len(samples), 'sample')}")
    slack = 0.0 if has_exact_distances(samples, request["metric"]) else ROUNDING
    for i, (row, values) in enumerate(zip(answer["indices"], answer["data"], strict=True)):
        apart = distances_from(samples, request["metric"], i)
        for faults in (
            _shape_faults(request, row, values),
            _choice_faults(request, i, row, apart, slack),
            _value_faults(case, row, values, apart),
        ):
            yield from (Fault(stage, f"row {i} {reason}", i) for stage, reason in faults)


def _shape_faults(
    request: Request, row: list[int], values: list[float]
) -> Iterator[tuple[str, str]]:
    if not len(row) == len(values) == request["n_neighbors"]:
        found = f"{counted(len(row), 'neighbour')} and {counted(len(values), 'value')}"
        yield "edges", f"has {found}, expected {request['n_neighbors']:,}"
    if len(set(row)) < len(row):
        yield "selection", "holds a neighbour twice"
    for j in row:
        if not 0 <= j < len(request["samples"]):
            yield "selection", f"holds {j}, which is no sample"


def _choice_faults(
    request: Request, i: int, row: list[int], apart: Floats, slack: float
) -> Iterator[tuple[str, str]]:
    outside = apart.copy()
    outside[row] = inf
    if not with_self(request):
        outside[i] = inf
        if i in row:
            yield "self", "holds its own sample"
    far, near = row[apart[row].argmax()], int(outside.argmin())
    if outside[near] < apart[far] * (1 - slack):
        why = f"holds sample {far} at {apart[far]}, but not sample {near} at {apart[near]}"
        yield "self" if near == i or outside[i] == 0 else "selection", why


def _value_faults(
    case: Case, row: list[int], values: list[float | str], apart: Floats
) -> Iterator[tuple[str, str]]:
    tolerance = case.tolerance or FAMILY.operations[0].tolerance
    wanted = apart[row] if case.request["mode"] == "distance" else np.ones(len(row))
    for j, value, true in zip(row, values, wanted.tolist(), strict=True):
        if not tolerance.allows(float(value), true):
            yield "edges", f"gives sample {j} the value {value}, expected {true}"


def edges_of(answer: Answer) -> list[list[int]]:
    return [sorted(row) for row in answer["indices"]]


def _reordering(case: Case, answer: Answer) -> str | None:
    if edges_of(answer) == edges_of(case.expected) and not _fault(case, answer):
        return "the same neighbours, in another order within a row"
    return None


def _fault(case: Case, answer: Answer) -> str | None:
    return next((fault.reason for fault in find_faults(case, answer)), None)


EQUIVALENCES = {OP: _reordering}
FAULTS = {OP: _fault}
