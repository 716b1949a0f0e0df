"""What takes several answers to show: that a port shuffles, and does so by its seed.

A small case can look unshuffled by chance, so the port is asked for a split like the case's, but of
so many samples that chance plays no part.
"""

from conformance.operations.splits.legality.answers import labels_of
from conformance.protocol.case import Answer, Case, Request
from conformance.protocol.family import FollowUp
from conformance.protocol.seeds import seed_fault, under_seeds

SAMPLES = 240
HALVES = (range(SAMPLES // 2), range(SAMPLES // 2, SAMPLES))
"""Also the two classes."""
SHARES = {"test_size": 0.25, "train_size": 0.75}
FEW_RUNS = 2
"""Of the ways to pick 30 of 120 samples, 1 in 10**23 make no more runs of neighbours than this."""


def _requests(case: Case) -> list[Request]:
    """With the case's fields, each of the same kind, so that the port takes the same path."""
    request = case.request
    if not request["shuffle"] or "error" in case.expected:
        return []
    labels = labels_of(request) or [0]
    classes = ("a", "b") if isinstance(labels[0], str) else (0, 1)
    y = [label for label, half in zip(classes, HALVES, strict=True) for _ in half]
    large = {"n_samples": SAMPLES, "n_splits": 4, "y": y, "stratify": y} | {
        name: int(share * SAMPLES) if isinstance(request.get(name), int) else share
        for name, share in SHARES.items()
    }
    like = {name: large.get(name, request[name]) for name in sorted(request) if name != "id"}
    return under_seeds(like, request["random_state"])


def _fault(requests: list[Request], answers: list[Answer]) -> str | None:
    """Only membership counts: shuffling a side's rows, or the order of the folds, is not enough."""
    tests = [frozenset(map(frozenset, one.get("tests", [one.get("test")]))) for one in answers]
    by_half = [
        [frozenset(test.intersection(half) for test in some) for some in tests] for half in HALVES
    ]
    for results in by_half if labels_of(requests[0]) else [tests]:
        if any(all(_runs(test) <= FEW_RUNS for test in some) for some in results):
            return (
                f"it does not shuffle: asked to shuffle {SAMPLES} samples, it tested on a block "
                "of neighbours"
            )
        if fault := seed_fault(requests, results, f"test samples out of {SAMPLES}"):
            return fault
    return None


def _runs(indices: frozenset[int]) -> int:
    return sum(index - 1 not in indices for index in indices)


SHUFFLING = FollowUp(_requests, _fault)
