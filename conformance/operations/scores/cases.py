"""The `scores` suite."""

from collections.abc import Iterator
from typing import Any

import msgspec

from conformance.datasets.corners import times_power
from conformance.datasets.families import dataset
from conformance.operations.scores import CLUSTER_SCORES, LABEL_SCORES, option_cases
from conformance.operations.scores.notes import note_for
from conformance.operations.scores.tolerances import TOLERANCES
from conformance.protocol.case import Draft, Tolerance
from conformance.protocol.draws import SeededDraws

Labels = list[int]

LONG_SUMS = 100
"""With hundreds of groups a sum has far more terms, and is allowed this many times the gap."""
ALREADY_WIDE_ENOUGH = (
    "adjusted_rand_score",
    "rand_score",
    "fowlkes_mallows_score",
    "davies_bouldin_score",
)

LARGE_CELL = Tolerance(relative=0.0, absolute=1e-10)
"""Entropies near 0.01 magnify rounding, as do the log-gamma values of such counts."""

DEGENERATE: dict[str, tuple[Labels, Labels]] = {
    "one-sample": ([3], [8]),
    "two-together": ([1, 1], [0, 0]),
    "one-cluster": ([4] * 5, [9] * 5),
    "two-singletons": ([0, 1], [1, 0]),
    "three-singletons": ([0, 1, 2], [5, 3, 4]),
    "four-singletons": ([5, 6, 7, 8], [3, 2, 1, 0]),
    "one-cluster-against-singletons": ([0] * 4, [0, 1, 2, 3]),
    "singletons-against-one-cluster": ([0, 1, 2, 3], [0] * 4),
    "one-cluster-against-two": ([0] * 6, [0, 0, 0, 1, 1, 1]),
    "two-against-one-cluster": ([0, 0, 1, 1, 1], [7] * 5),
    "singletons-against-pairs": ([0, 1, 2, 3, 4, 5], [0, 0, 1, 1, 2, 2]),
    "independent": ([0, 0, 1, 1], [0, 1, 0, 1]),
    "independent-thirds": ([0, 0, 0, 1, 1, 1, 2, 2, 2], [0, 1, 2] * 3),
    "renamed": ([0, 0, 1, 1, 2, 2, 2], [2, 2, 0, 0, 1, 1, 1]),
    "refined": ([0, 0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 2, 2, 3]),
}
NAMES = {
    "dense": list(range(12)),
    "negative": [-1, -2, 0, 1, 2, -7, 3, -3, 4, -4, 5, -5],
    "sparse": [
        2_000_000_000,
        7,
        -2_000_000_000,
        65_543,
        263,
        10**6,
        16_777_217,
        16_777_216,
        0,
        9,
        99,
        999,
    ],
}
OVERFLOWING = 120_000
"""With two or three groups, products of pair counts pass 64 bits, and of group sizes 32."""


def drafts() -> Iterator[Draft]:
    for name, (true, pred) in DEGENERATE.items():
        yield from _label_drafts(
            name, true, pred, "An extreme labeling, to catch 0 / 0 or a missing rule."
        )
    for naming, names in NAMES.items():
        for n, groups in ((6, 2), (10, 3), (25, 4), (60, 7), (300, 12)):
            true, pred = ([names[g] for g in side] for side in _related(n, groups, naming))
            yield from _label_drafts(f"{naming}-{n}", true, pred, "A label is only a name.")
    yield from _label_drafts("refuse/unequal-lengths", [0, 1, 1], [0, 1], "Must be refused.")
    yield from _overflowing()
    yield from _cluster_drafts()
    for op in LABEL_SCORES:
        name, note = "no-samples", "Empty labelings have a score, and must not be refused."
        if op == "mutual_info_score":
            name, note = "refuse/no-samples", "This score alone refuses empty labelings."
        yield _draft(op, name, note, labels_true=[], labels_pred=[])
    yield from map(_with_long_sums, _many_groups())
    for n in (5, 7, 9, 14):
        # Groups so large that they must overlap.
        true, pred = [int(i < 2) for i in range(n)], [int(i % 6 == 1) for i in range(n)]
        yield from _label_drafts(f"lopsided-{n}", true, pred, "One group holds most samples.")
    yield from _large_cells()


def _with_long_sums(draft: Draft) -> Draft:
    op = draft.request["op"]
    if op in ALREADY_WIDE_ENOUGH:
        return draft
    wider = (float(f"{LONG_SUMS * part:.1g}") for part in msgspec.structs.astuple(TOLERANCES[op]))
    return msgspec.structs.replace(draft, tolerance=Tolerance(*wider))


def _related(n: int, groups: int, seed: str) -> tuple[Labels, Labels]:
    draws = SeededDraws(f"labelings-{n}-{seed}")
    true, noise = draws.integers(n, groups), draws.integers(n, 2 * groups)
    return true, [
        other if other < groups else label // 2 for label, other in zip(true, noise, strict=True)
    ]


def _draft(op: str, name: str, note: str, **fields: Any) -> Draft:
    return Draft({"id": f"{op}/{name}", "op": op, **fields}, note, TOLERANCES[op])


def _label_drafts(name: str, true: Labels, pred: Labels, note: str) -> Iterator[Draft]:
    for op in LABEL_SCORES:
        yield _draft(op, name, note, labels_true=true, labels_pred=pred)


def _many_groups() -> Iterator[Draft]:
    for k, store in ((90, "a 64-bit set"), (400, "a byte")):
        note = f"More groups than {store} can tell apart."
        yield from _label_drafts(f"many-groups-{2 * k}", *_related(2 * k, k, "many"), note)
        samples, labels = dataset("signed", 2 * k, 2), [i % k for i in range(2 * k)]
        for op in CLUSTER_SCORES:
            yield _draft(op, f"{k}-pairs", note, samples=samples, labels=labels)


def _overflowing() -> Iterator[Draft]:
    for tenths, ops in (
        (5, ["adjusted_rand_score", "rand_score"]),
        (7, ["adjusted_rand_score", "mutual_info_score"]),
        (9, ["adjusted_rand_score", "fowlkes_mallows_score"]),
    ):
        true = [int(i >= OVERFLOWING * tenths // 10) for i in range(OVERFLOWING)]
        pred = [label ^ (i % 50 == 0) for i, label in enumerate(true)]
        for op in ops:
            name, note = f"{tenths}-tenths-of-{OVERFLOWING}", "Products of counts overflow."
            yield _draft(op, name, note, labels_true=true, labels_pred=pred)


def _large_cells() -> Iterator[Draft]:
    """In one cell of the table, a count times another passes 2**31, and at the largest 2**32."""
    for n in (47_000, 50_000, 66_000):
        true = [int(i >= n - 60) for i in range(n)]
        pred = [int(i >= n - 20 or i < 40) for i in range(n)]
        for draft in _label_drafts(
            f"one-large-cell-{n}", true, pred, "Products of counts overflow."
        ):
            op = draft.request["op"]
            if "rand" not in op and "mallows" not in op:
                yield msgspec.structs.replace(draft, tolerance=LARGE_CELL)


def _cluster_drafts() -> Iterator[Draft]:
    line = [[0], [1], [5], [6], [20]]
    cases: dict[str, tuple[Any, Labels]] = {
        "with-a-singleton": (line, [0, 0, 1, 1, 2]),
        "mostly-singletons": (line, [0, 0, 1, 2, 3]),
        "interleaved": (line, [0, 1, 0, 1, 0]),
        "no-spread": ([[1, 1], [1, 1], [4, 5], [4, 5]], [0, 0, 1, 1]),
        "no-spread-in-three": ([[0], [0], [2], [2], [7]], [0, 0, 1, 1, 2]),
        "all-equal": ([[3, 3]] * 5, [0, 0, 1, 1, 1]),
        "all-equal-in-three": ([[2]] * 6, [0, 1, 2, 0, 1, 2]),
        "two-clusters-coincide": ([[2], [2], [2], [2], [8], [9]], [0, 0, 1, 1, 2, 2]),
        "shared-centroid": ([[-1], [1], [-3], [3]], [0, 0, 1, 1]),
        "one-shared-centroid": ([[-1], [1], [-3], [3], [9], [11]], [0, 0, 1, 1, 2, 2]),
        "refuse/one-cluster": (line, [0] * 5),
        "refuse/only-singletons": (line, [0, 1, 2, 3, 4]),
        "refuse/unequal-lengths": (line, [0, 0, 1, 1]),
        "refuse/nan": ([[0], ["NaN"], [5], [6]], [0, 0, 1, 1]),
    }
    for family in ("alphabet", "signed", "binary", "duplicates", "floats"):
        for (n, features, groups), naming in zip(
            ((8, 2, 2), (24, 5, 3), (90, 3, 6)), NAMES, strict=True
        ):
            labels = SeededDraws(f"{family}-{n}").shuffled(
                [NAMES[naming][i * i % (2 * groups + 1) % groups] for i in range(n)]
            )
            cases[f"{family}-{n}x{features}"] = dataset(family, n, features), labels
    for name, (samples, labels) in (cases | _corners()).items():
        for op in CLUSTER_SCORES:
            yield _draft(op, name, note_for(op, name), samples=samples, labels=labels)


def _corners() -> dict[str, tuple[Any, Labels]]:
    """Sizes and scales. Samples and centroids are exact, so an expanded square loses nothing."""
    corners: dict[str, tuple[Any, Labels]] = {
        "three-samples": ([[0], [2], [7]], [0, 0, 1]),
        "wide": (dataset("signed", 6, 70), [0, 1, 2, 0, 1, 2]),
        "refuse/infinity": ([[0], [1], [5], ["Infinity"]], [0, 0, 1, 1]),
        "refuse/no-features": ([[], [], []], [0, 0, 1]),
        "refuse/no-samples": ([], []),
    }
    for power in (-200, -60, -34, -30, -29, -28, -26, -24, 70, 130, 200):
        for name, samples in {
            "tight": [[0], [2], [40], [42], [90], [94]],
            "loose": [[-20], [20], [-30], [32], [-9], [13]],
        }.items():
            corners[f"{name}-times-2e{power}"] = times_power(samples, power), [0, 0, 1, 1, 2, 2]
    return corners


DRAFTS = {"scores": drafts, "score-options": option_cases.drafts}
