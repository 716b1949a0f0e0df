"""New splits and folds, on classes whose remainders often tie."""

from collections.abc import Iterator

from conformance.operations.splits import FOLDS, SPLIT, STRATIFIED, Labels
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import Draws

SEEDS = (0, 1, 42, 2**31 - 1, 2**31, 2**32 - 1)
ALPHABETS: tuple[Labels, ...] = (
    [0, 1, 2, 3, 4, 5, 6, 7],
    [10, 2, -1, 1, 100, 33, -20, 4],
    ["b", "B", "a", "10", "9", "é", "Z", "_"],
)


def fresh(draws: Draws) -> Iterator[Draft]:
    while True:
        yield Draft(drawn_request(draws, draws.choice((SPLIT, SPLIT, FOLDS, STRATIFIED))), "")


def drawn_request(draws: Draws, op: str) -> Request:
    """A few will be refused."""
    y = drawn_labels(draws)
    request: Request = {"op": op, "shuffle": draws.between(0, 3) > 0}
    if op == SPLIT:
        request |= {"n_samples": len(y)} | _sizes(draws, len(y))
        if request["shuffle"] and draws.between(0, 2):
            request["stratify"] = y
    else:
        request |= {"y": y} if op == STRATIFIED else {"n_samples": len(y)}
        request["n_splits"] = draws.between(2, min(len(y), draws.choice((3, 5, 12))))
    if request["shuffle"]:
        request["random_state"] = draws.choice((*SEEDS, *draws.integers(6, 2**32)))
    return request


def drawn_labels(draws: Draws) -> Labels:
    """Classes are of at most three sizes, so that their quotas tie."""
    sizes = [draws.between(2, draws.choice((4, 9, 9, 40))) for _ in range(draws.between(1, 3))]
    classes = draws.shuffled(draws.choice(ALPHABETS))[: draws.choice((1, 2, 2, 3, 3, 4, 5, 8))]
    y = [label for label in classes for _ in range(draws.choice(sizes))]
    return draws.shuffled(y) if draws.between(0, 3) else y


def _sizes(draws: Draws, n: int) -> Request:
    names = draws.choice(
        ([], ["test_size"], ["test_size"], ["train_size"], ["test_size", "train_size"])
    )
    most = 80 if len(names) == 1 else 50
    percents = {name: draws.between(15, most) for name in names}
    return {
        name: percent / 100 if draws.between(0, 2) else max(1, n * percent // 100)
        for name, percent in percents.items()
    }


FRESH = {"splits": fresh}
