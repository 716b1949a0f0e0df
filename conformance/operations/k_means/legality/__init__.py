"""An answer is legal if some way of breaking the ties leads to it, whatever its clusters' numbers.

Being a fixed point is not enough: a port that seeds or stops wrongly ends at one too.
"""

from collections.abc import Iterator

import numpy as np

from conformance.operations.k_means import FULL, MINI, TOLERANCE
from conformance.operations.k_means.legality import batches, full_batch
from conformance.operations.k_means.legality.problem import SLACK, SLACKS, Array, Outcome, Problem
from conformance.operations.k_means.legality.search import BUDGET, Search
from conformance.protocol.case import Answer, Case, Request, Tolerance
from conformance.protocol.verdicts import UndecidedError

COUNTS = ("n_iter", "n_steps")
OWN_GENERATOR = " from this seed; a port with its own generator should select --id '*/given-*'"


def legal_outcomes(
    request: Request, budget: float = BUDGET, slack: float = SLACK
) -> Iterator[Outcome]:
    """Some may come more than once. Raises UndecidedError when the budget is spent."""
    follow = full_batch.outcomes if request["op"] == FULL else batches.outcomes
    return follow(Problem(request, Search(budget), slack))


def renumbered(case: Case, answer: Answer) -> str | None:
    if _malformation(case.request, answer) or _malformation(case.request, case.expected):
        return None
    golden, tolerance = case.expected, case.tolerance or TOLERANCE
    options = np.eye(case.request["n_clusters"], dtype=bool)[golden["labels"]]
    same = (
        _has_clusters(answer, np.array(golden["cluster_centers"], dtype=float), options, tolerance)
        and len({*zip(answer["labels"], golden["labels"], strict=True)}) == len({*golden["labels"]})
        and all(answer.get(name) == golden.get(name) for name in COUNTS)
        and tolerance.allows(answer["inertia"], golden["inertia"])
    )
    return "the same clusters, numbered another way" if same else None


def find_fault(case: Case, answer: Answer) -> str | None:
    try:
        with np.errstate(all="ignore"):
            return _fault(case.request, answer, case.tolerance or TOLERANCE, SLACKS[case.precision])
    except (ValueError, ArithmeticError, LookupError):
        # An old version's answer can be expected for input that the rules now refuse.
        raise UndecidedError("the rules give this input no answer") from None


def _fault(request: Request, answer: Answer, tolerance: Tolerance, slack: float) -> str | None:
    if fault := _malformation(request, answer) or _inconsistency(request, answer, tolerance, slack):
        return fault
    counted = None
    for outcome in legal_outcomes(request, slack=slack):
        if _has_clusters(answer, outcome.centres, outcome.options, tolerance):
            if all(answer[name] == count for name, count in outcome.counts.items()):
                return None
            counted = counted or outcome.counts
    if counted:
        name = next(name for name in counted if answer[name] != counted[name])
        return f"{name} is {answer[name]}, but these centres are reached at {counted[name]}"
    seeded = request["op"] == FULL and isinstance(request["init"], str)
    return "no way of breaking ties leads to these centres" + OWN_GENERATOR * seeded


def _malformation(request: Request, answer: Answer) -> str | None:
    k, samples, centres = request["n_clusters"], request["samples"], answer["cluster_centers"]
    if len(answer["labels"]) != len(samples):
        return f"there are {len(answer['labels'])} labels for {len(samples)} samples"
    if not all(0 <= label < k for label in answer["labels"]):
        return f"a label is not from 0 to {k - 1}"
    if [len(centre) for centre in centres] != [len(samples[0])] * k:
        return f"cluster_centers is not {k} by {len(samples[0])}"
    if not np.isfinite(np.append(np.array(centres, dtype=float), float(answer["inertia"]))).all():
        return "a centre or the inertia is NaN or infinite"
    return None


def _inconsistency(
    request: Request, answer: Answer, tolerance: Tolerance, slack: float
) -> str | None:
    """What is wrong however the run went, and so needs no search."""
    problem, labels = Problem(request, Search(np.inf), slack), np.array(answer["labels"])
    centres = np.array(answer["cluster_centers"], dtype=float)
    allowed = problem.nearest(problem.samples, centres)[np.arange(len(labels)), labels]
    inertia = (((problem.samples - centres[labels]) ** 2).sum(axis=1) * problem.weights).sum()
    # An empty cluster's centre can move after the last assignment.
    if np.bincount(labels, problem.weights, problem.k).all() and not allowed.all():
        i = allowed.argmin()
        return f"sample {i} has the label {labels[i]}, but another of these centres is nearer"
    if not abs(answer["inertia"] - inertia) <= tolerance.slack(inertia) + slack * problem.slack:
        return f"inertia is {answer['inertia']!r}, but these clusters have {float(inertia)!r}"
    return None


def _has_clusters(answer: Answer, centres: Array, options: Array, tolerance: Tolerance) -> bool:
    """Whether it has these centres in some order, and gives each sample one of its options."""
    gaps = abs(np.array(answer["cluster_centers"], dtype=float)[:, None] - centres)
    same = (gaps <= tolerance.absolute + tolerance.relative * abs(centres)).all(axis=2)
    copies = same.sum(axis=1)[:, None] == same.sum(axis=0)
    paired = same.any(axis=0).all() and same.any(axis=1).all() and copies[same].all()
    return bool(paired and (same[answer["labels"]] & options).any(axis=1).all())


EQUIVALENCES = dict.fromkeys((FULL, MINI), renumbered)
FAULTS = dict.fromkeys((FULL, MINI), find_fault)
