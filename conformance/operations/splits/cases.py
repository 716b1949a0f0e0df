"""The `splits` suite."""

from collections.abc import Iterator
from itertools import islice, product
from math import ceil, floor
from typing import Any

from conformance.operations import completed, trusted_answer
from conformance.operations.splits import FOLDS, SPLIT, STRATIFIED
from conformance.operations.splits.fresh import SEEDS, drawn_request
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import SeededDraws

SIZES = (17, 33, 129, 257, 700)
"""Each is just past a power of two, but the last, which takes more than the stream's 624 words."""
CLASSES: dict[str, tuple[list[Any], str]] = {
    "equal-thirds": ([0, 1, 2] * 5, "Every class has the same remainder."),
    "equal-halves": ([0] * 7 + [1] * 7, "Both classes have the same remainder."),
    "falling": ([2] * 6 + [1] * 5 + [0] * 4, "Classes appear in the reverse of sorted order."),
    "rare": ([0] * 18 + [1] * 2, "One class is too small to be everywhere."),
    "one-class": ([7] * 9, "There is one class."),
    "numbers": ([10, 2, -1, 2, 10] * 4, "Sorted as text, 10 would come before 2."),
    "text": (["b", "a", "B", "é", "Z"] * 4, "Text sorts by code point, capitals first."),
    "digits": (["9", "10", "9", "100"] * 5, "Text that looks like numbers is still text."),
    "astral": (["\U0001f600", "\uff21", "a"] * 5, "UTF-16 would sort these labels another way."),
    "many": ([i % 20 for i in range(100)], "Twenty classes have the same remainder."),
}
SIX = [0, 0, 0, 1, 1, 1]
BAD_SEEDS = {"negative-seed": -1, "seed-of-33-bits": 2**32}
REFUSED_SPLITS: dict[str, list[Request]] = {
    "no-samples": [{"n_samples": 0}],
    "empty-train": [
        {"n_samples": 1},
        {"test_size": 0.95},
        {"train_size": 0.05},
        {"n_samples": 3, "test_size": 0.7},
    ],
    "size-zero": [{"test_size": 0}, {"train_size": 0}, {"test_size": 0, "train_size": 4}],
    "size-negative": [{"test_size": -1}, {"test_size": -0.25}, {"train_size": -0.5}],
    "size-of-all": [{"test_size": 10}, {"train_size": 10}, {"train_size": 11}],
    "share-above-one": [{"test_size": 1.5}, {"train_size": 2.5}],
    "shares-above-one": [
        {"test_size": 0.6, "train_size": 0.6},
        *({"test_size": t, "train_size": s} for t, s in ((0.3, 0.75), (0.5, 0.55), (0.2, 0.85))),
    ],
    "counts-above-all": [
        {"test_size": t, "train_size": s} for t, s in ((4, 7), (0.35, 7), (5, 0.6))
    ],
    "class-of-one": [
        {"test_size": 0.5, "stratify": [0] * k + [1] * (9 - k) + [2]} for k in (2, 4, 6)
    ],
    "side-below-classes": [
        {"stratify": [0, 1, 2, 0, 1, 2, 0, 1, 2, 0]} | size
        for size in ({"test_size": 2}, {"train_size": 2}, {"test_size": 0.1})
    ],
    "stratify-unshuffled": [
        {"n_samples": 6, "test_size": k, "stratify": SIX, "shuffle": False} for k in (2, 3, 4)
    ],
    "stratify-of-another-length": [{"stratify": SIX}],
    **{kind: [{"random_state": seed}] for kind, seed in BAD_SEEDS.items()},
}
REFUSED_FOLDS: dict[str, list[Request]] = {
    "too-few-folds": [{"n_splits": k} for k in (1, 0, -2)],
    "more-folds-than-samples": [{"n_splits": k} for k in (7, 8, 20)],
    "seed-unshuffled": [{"random_state": seed} for seed in (0, 42)],
    **{kind: [{"shuffle": True, "random_state": seed}] for kind, seed in BAD_SEEDS.items()},
}


def drafts() -> Iterator[Draft]:
    for source in (_reported, _sizes, _seeds, _folds, _classes, _drawn, _refusals):
        yield from source()


def _draft(op: str, name: str, note: str, seed: int | None = None, **fields: Any) -> Draft:
    seeding = {"shuffle": False} if seed is None else {"shuffle": True, "random_state": seed}
    variant = "in-order" if seed is None else f"seed-{seed}"
    return Draft({"id": f"{op}/{name}/{variant}", "op": op} | fields | seeding, note)


def _reported() -> Iterator[Draft]:
    """Inputs on which ports have been reported to fail."""
    yield _draft(
        SPLIT, "quarter-of-9", "The test count is rounded up.", n_samples=9, test_size=0.25
    )
    yield _draft(FOLDS, "11-in-4", "The first folds get one more.", n_samples=11, n_splits=4)
    note = "The second class's remainder does not go to the first fold."
    yield _draft(STRATIFIED, "two-fours-in-3", note, y=[0] * 4 + [1] * 4, n_splits=3)


def _sizes() -> Iterator[Draft]:
    for n, seed in product((2, 3, 4, 5, 7, 10, 13), (None, 0)):
        yield _draft(
            SPLIT, f"default-of-{n}", "A quarter is tested, rounded up.", seed, n_samples=n
        )
    for name, n, size, seed in product(
        ("test_size", "train_size"), (7, 10, 15), (0.2, 0.33, 0.5, 0.7, 1, 4), (None, 1)
    ):
        note = "A test share is rounded up and a training share down; a whole number is a count."
        yield _draft(SPLIT, f"{name}-{size}-of-{n}", note, seed, n_samples=n, **{name: size})
    both = ((0.2, 0.5), (0.25, 0.75), (0.3, 0.7), (2, 3), (0.1, 4), (3, 0.5))
    for n, (test, train), seed in product((10, 13), both, (None, 42)):
        note = "With both sizes given, samples can be left out."
        sizes = {"n_samples": n, "test_size": test, "train_size": train}
        yield _draft(SPLIT, f"sizes-{test}-and-{train}-of-{n}", note, seed, **sizes)
    for name, rounded in (("test_size", ceil), ("train_size", floor)):
        for n, percent in product((25, 50, 90, 100), range(1, 100)):
            share = percent / 100
            if n * percent % 100 == 0 and rounded(share * n) != n * percent // 100:
                note = f"In doubles, {share} * {n} is {share * n}."
                yield _draft(
                    SPLIT, f"{name}-{share}-of-{n}", note, None, n_samples=n, **{name: share}
                )
    for seed in (None, 0):
        fields = {"n_samples": 8, "test_size": 1e-9}
        yield _draft(SPLIT, "tiny-share", "Any share tests at least one sample.", seed, **fields)
    request = {"id": f"{SPLIT}/unused-seed/in-order", "op": SPLIT, "n_samples": 8}
    note = "Unlike folds, a split accepts a seed that it does not use."
    yield Draft(request | {"shuffle": False, "random_state": 3}, note)


def _seeds() -> Iterator[Draft]:
    note = "Every seed from 0 to 2**32 - 1 is a seed like any other."
    for seed in SEEDS:
        yield _draft(SPLIT, "seeds", note, seed, n_samples=20, test_size=0.3)
        yield _draft(FOLDS, "seeds", note, seed, n_samples=20, n_splits=3)
        yield _draft(STRATIFIED, "seeds", note, seed, y=[0, 1, 1, 2] * 5, n_splits=3)
    for n in SIZES:
        note = "Each class keeps the order of its samples, which an unstable sort would lose."
        y = SeededDraws(f"splits-{n}").shuffled([i % 5 % 3 for i in range(n)])
        yield _draft(SPLIT, f"stratified-{n}", note, 42, n_samples=n, stratify=y)
        yield from (_draft(STRATIFIED, f"size-{n}", note, seed, y=y) for seed in (None, 42))
        note = "The mask of a draw narrows as the shuffle passes each power of two."
        yield from (_draft(op, f"size-{n}", note, 42, n_samples=n) for op in (SPLIT, FOLDS))
    y = [int(i % 100 == 0) for i in range(79_000)]
    note = "A class's count times the training count overflows 32 bits."
    sizes = {"n_samples": len(y), "train_size": 27_600, "test_size": 100}
    yield _draft(SPLIT, "overflow", note, 42, stratify=y, **sizes)


def _folds() -> Iterator[Draft]:
    for n, k, seed in product((2, 5, 6, 10, 14, 23), (2, 3, 4, 5, 10), (None, 0, 42)):
        if k <= n:
            note = f"Of {k} folds, the first {n % k} get one more."
            yield _draft(FOLDS, f"{n}-in-{k}", note, seed, n_samples=n, n_splits=k)
    note = "There are more folds than a byte can number."
    yield _draft(STRATIFIED, "300-folds", note, 1, y=[0] * 310 + [1] * 5, n_splits=300)
    for k, seed in product((2, 3), (None, 0)):
        note = "Folds accept a class of one."
        yield _draft(
            STRATIFIED, f"class-of-one-in-{k}", note, seed, y=[1, 0, 0, 2, 0, 2], n_splits=k
        )


def _classes() -> Iterator[Draft]:
    for name, (y, note) in CLASSES.items():
        for size, state in product((0.25, 0.35, 0.5), (0, 42)):
            fields = {"n_samples": len(y), "test_size": size, "stratify": y}
            yield _draft(SPLIT, f"{name}-{size}", note, state, **fields)
        for k, seed in product((2, 3, 4), (None, 0)):
            yield _draft(STRATIFIED, f"{name}-in-{k}", note, seed, y=y, n_splits=k)
    for counts, n_train in _rounded_ties():
        y = [label for label, count in enumerate(counts) for _ in range(count)]
        note = "Two remainders are equal as fractions, but not as doubles."
        fields = {"n_samples": len(y), "train_size": n_train, "stratify": y}
        yield _draft(
            SPLIT, f"rounded-tie-{counts[0]}-{counts[1]}-take-{n_train}", note, 0, **fields
        )


def _rounded_ties() -> Iterator[tuple[tuple[int, int], int]]:
    for a, b in product(range(2, 30), repeat=2):
        for draws in range(2, a + b - 1) if a < b else ():
            is_tie = 2 * (a * draws % (a + b)) == a + b
            if is_tie and a / (a + b) * draws % 1 != b / (a + b) * draws % 1:
                yield (a, b), draws


def _drawn() -> Iterator[Draft]:
    for op, count in ((SPLIT, 160), (FOLDS, 20), (STRATIFIED, 90)):
        draws = SeededDraws(f"splits-{op}")
        requests = (drawn_request(draws, op) for _ in range(10 * count))
        good = (r for r in requests if "error" not in trusted_answer(completed(r)))
        for number, request in enumerate(islice(good, count)):
            note = "Sizes, classes and seed are drawn at random."
            yield Draft({"id": f"{op}/drawn/{number}"} | request, note)


def _refusals() -> Iterator[Draft]:
    outnumbered = [{"n_splits": k} for k in (4, 5, 6)]
    tables: dict[str, tuple[Request, dict[str, list[Request]]]] = {
        SPLIT: ({"n_samples": 10, "random_state": 0}, REFUSED_SPLITS),
        FOLDS: (
            {"n_samples": 6, "n_splits": 2},
            REFUSED_FOLDS | {"no-samples": [{"n_samples": 0}]},
        ),
        STRATIFIED: (
            {"y": SIX, "n_splits": 2},
            REFUSED_FOLDS | {"no-samples": [{"y": []}], "more-folds-than-any-class": outnumbered},
        ),
    }
    for op, (base, table) in tables.items():
        for kind, changes in table.items():
            for number, change in enumerate(changes, 1):
                name = f"{op}/refuse/{kind}" + f"-{number}" * (number > 1)
                yield Draft({"id": name, "op": op} | base | change, "Must be refused.")


DRAFTS = {"splits": drafts}
