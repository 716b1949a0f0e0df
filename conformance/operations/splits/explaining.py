"""The steps of a split, and how another answer differs from it."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from conformance.operations import OPERATIONS, trusted_answer
from conformance.operations.splits import SPLIT, STRATIFIED, Labels
from conformance.operations.splits.legality.answers import first_fault, labels_of, parts_of
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import typed
from conformance.protocol.substitution import replaced
from conformance.text import one_line
from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.random_stream import Stream
from lodestar_ref.common.twister import Twister
from lodestar_ref.splits.folds import deal, fold_sizes
from lodestar_ref.splits.holdout import fair_shares, quotas
from lodestar_ref.splits.sizes import split_sizes

MOST_PARTS = 10


def steps(case: Case) -> Iterator[str]:
    request, lines = case.request, []

    def sizes(n_samples: int, train_size: float | None, test_size: float | None) -> Any:
        n_train, n_test = split_sizes(n_samples, train_size, test_size)
        for name, size, way in (("test", test_size, "up"), ("train", train_size, "down")):
            if isinstance(size, float):
                lines.append(
                    f"{name}_size: {size} * {n_samples} = {size * n_samples}, rounded {way}"
                )
        lines.append(f"{n_train} to train and {n_test} to test")
        return n_train, n_test

    def apportioned(counts: Ints, draws: int, stream: Stream) -> Ints:
        lines.append(
            f"shares of {draws} among {counts.tolist()}: {fair_shares(counts, draws).tolist()}"
        )
        given = quotas(counts, draws, stream)
        lines.append(f"quotas, by largest remainder: {given.tolist()}")
        return given

    def permuted(stream: Twister, items: Any) -> Any:
        result = Twister.permutation(stream, items)
        before = f"0 to {items - 1}" if isinstance(items, int) else items.tolist()
        lines.append(f"shuffle {before}: {result.tolist()}")
        return result

    def dealt(counts: list[int], n_splits: int) -> list[list[int]]:
        rows = deal(counts, n_splits)
        lines.append(f"classes of {counts}, each dealt to the folds: {rows}")
        return rows

    if labels := labels_of(request):
        classes = [*dict.fromkeys(labels)]
        lines.append(
            f"classes: {classes if request['op'] == STRATIFIED else sorted(classes, key=_order)}"
        )
    elif request["op"] != SPLIT:
        lines.append(f"sizes of the folds: {fold_sizes(case.size, request['n_splits'])}")
    watched = [
        (split_sizes, sizes),
        (quotas, apportioned),
        (Twister.permutation, permuted),
        (deal, dealt),
    ]
    with replaced(watched):  # type: ignore[arg-type]
        trusted_answer(request)
    yield from ["", "Steps:", *(f"  {one_line(line)}" for line in lines)]


def difference(case: Case, reply: Answer) -> Iterator[str]:
    answer = typed(reply, OPERATIONS[case.request["op"]].answer_type)
    parts, labels = parts_of(answer), labels_of(case.request)
    yield ""
    for name, golden in islice(parts_of(case.expected).items(), MOST_PARTS):
        yield one_line(f"{name}: {_compared(parts.get(name, []), golden, labels)}")
    if fault := first_fault(case, answer):
        yield f"See docs/spec-splits.md#{fault.stage}."
    else:
        yield "Taken alone, this answer is legal. docs/spec-splits.md#shuffling has scikit-learn's draws."


def _compared(part: list[int], golden: list[int], labels: Labels | None) -> str:
    got, expected = _described(part, labels), _described(golden, labels)
    if got != expected:
        return f"{got}, expected {expected}"
    if part == golden:
        return f"{got}, as expected"
    place = next(i for i, index in enumerate(part) if index != golden[i])
    if sorted(part) == sorted(golden):
        return f"the expected samples, but {part[place]} is listed before {golden[place]}"
    return f"{got}, as expected, but it has sample {part[place]} in place of {golden[place]}"


def _described(part: list[int], labels: Labels | None) -> str:
    if not labels:
        return f"size {len(part)}"
    counts = Counter(labels[i] for i in part if 0 <= i < len(labels))
    by_class = {label: counts[label] for label in dict.fromkeys(labels)}
    return f"size {len(part)} with classes {by_class}"


def _order(label: int | str) -> tuple[bool, int | str]:
    return isinstance(label, str), label
