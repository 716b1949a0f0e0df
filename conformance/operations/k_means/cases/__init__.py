"""The two suites. An id's last part starts with `given-` unless the first centres are drawn."""

from collections.abc import Iterator
from itertools import count, islice

from conformance.operations import completed
from conformance.operations.k_means import FULL, FULL_SUITE, MINI, MINI_SUITE
from conformance.operations.k_means.cases.named import named_requests, refusals, rounded_trials
from conformance.operations.k_means.cases.requests import (
    FEATURES,
    REQUESTS,
    SIZES,
    some_samples,
    tolerance_for,
)
from conformance.operations.k_means.screening import Screened, screened
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import SeededDraws
from lodestar_ref.k_means import clustering, mini_batch, update

LARGER = ((64, 2), (40, 17), (130, 2), (257, 1), (300, 2), (20, 33))
QUOTAS = {
    FULL: {"given": (230, 290), "k-means++": (70, 110), "random": (45, 55)},
    MINI: {"given": (30, 50), "k-means++": (25, 45), "random": (15, 25)},
}
"""By start, how many small cases meet an exact tie, and how many meet none."""
ACCIDENTS_BEFORE_1_3 = (
    "k_means/alphabet-20x2-92/random-lloyd-k3",
    "k_means/alphabet-20x33-0/plusplus-lloyd-k3",
    "mini_batch_k_means/tenths-48x2-53/from-random-k3",
)
"""Older versions start elsewhere from these seeds, and meet a tie that the BLAS kernel settles."""


def _kept(op: str) -> Iterator[Draft]:
    return (draft for draft in _drafts(op) if draft.request["id"] not in ACCIDENTS_BEFORE_1_3)


def _drafts(op: str) -> Iterator[Draft]:
    for name, request in named_requests(op):
        found = screened(completed(request))
        assert found, f"{name} is not robust"
        yield _draft(name, completed(request), found)
    for init, (tied, untied) in QUOTAS[op].items():
        left = {True: tied, False: untied}
        for name, request, found in _robust(op, init, None):
            if left[bool(found.ties)]:
                left[bool(found.ties)] -= 1
                yield _draft(name, request, found)
            if not any(left.values()):
                break
        for shape in LARGER:
            each = 3 if (op, init) == (FULL, "given") else 1
            yield from (_draft(*one) for one in islice(_robust(op, init, shape), each))
    yield from rounded_trials() if op == FULL else ()
    yield from refusals(op)


def _robust(
    op: str, init: str, shape: tuple[int, int] | None
) -> Iterator[tuple[str, Request, Screened]]:
    for number in count():
        draws = SeededDraws(f"{op}-{init}-{shape}-{number}")
        name, samples = some_samples(draws, *shape or (draws.choice(SIZES), draws.choice(FEATURES)))
        request = REQUESTS[op](draws, samples, init)
        if found := screened(request):
            yield f"{name}-{number}", request, found


def _draft(name: str, request: Request, found: Screened) -> Draft:
    init, op = request["init"], request["op"]
    start = init.replace("k-means++", "plusplus") if isinstance(init, str) else "given"
    # Mini-batches are drawn whatever the start, so none of their ids may match */given-*.
    variant = f"{start}-{request['algorithm']}" if op == FULL else f"from-{start}"
    identified = {"id": f"{op}/{name}/{variant}-k{request['n_clusters']}"} | request
    return Draft(identified, _note(found), tolerance_for(request["samples"]))


def _note(found: Screened) -> str:
    ties = f"Exact ties between {', and between '.join(found.ties)}." if found.ties else "No tie."
    steps = {
        step
        for step, _, result in found.trace
        if step is not mini_batch.rare_centres or len(result)
    }
    notes = [
        ties,
        *["A cluster falls empty."] * (update.fill_empty_clusters in steps),
        *["A rare centre is moved."] * (mini_batch.rare_centres in steps),
    ]
    tests = [c for c in found.trace if c.step in (clustering.labels_repeat, clustering.is_small)]
    if tests and clustering.is_better not in steps:
        reason = (
            "the labels repeat"
            if tests[-1].step is clustering.labels_repeat
            else "the shift is within tol"
        )
        notes.append(f"Stops when {reason}." if tests[-1].result else "Stops at max_iter.")
    return " ".join(notes)


DRAFTS = {FULL_SUITE: lambda: _kept(FULL), MINI_SUITE: lambda: _kept(MINI)}
