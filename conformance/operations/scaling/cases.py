"""The `scaling` and `scalers` suites."""

from collections.abc import Iterator
from itertools import product
from sys import float_info
from typing import Any

from conformance.datasets.corners import magnitudes, times_power
from conformance.datasets.families import Samples, dataset
from conformance.datasets.notes import dataset_note
from conformance.operations.scaling import SCALERS
from conformance.operations.scaling.fresh import OPTIONS, USES, used
from conformance.operations.scaling.tolerance import tolerance_of
from conformance.protocol.case import Draft, Tolerance
from conformance.protocol.comparison import leaves
from conformance.protocol.draws import SeededDraws

NAMED: dict[str, Samples] = {
    "one-row": [[3, -4.5]],
    "two-rows": [[1, 10], [2, -10]],
    "constant-column": [[5, 1], [5, 2], [5, 6]],
    "zero-column": [[0, 1], [0, 2], [0, 6]],
    "constant-tenths": [[0.1, i] for i in range(7)],
    "constant-sevenths": [[100 / 7, i % 3] for i in range(10)],
    "constant-negative-tenths": [[-0.7, i % 4] for i in range(12)],
    "all-negative": [[-3, -10], [-1, -30], [-2, -25]],
    "outlier": [[0], [1], [2], [1000]],
    "small-scale": [[1e-9], [3e-9], [8e-9]],
    "mixed-scales": [[1e-6, 1e6], [4e-6, 3e6], [2e-6, 9e6]],
}
OFFSETS = (4, 6, 8, 9, 10)
EPSILONS = (2, 5, 9, 10, 11, 40)
NOTES = {
    "one-row": "With one row every column is constant, to catch 0 / 0.",
    "two-rows": "Two rows, to catch n - 1 for n, or one scale for all columns.",
    "all-negative": "Every value is negative, to catch a maximum that starts at 0.",
    "outlier": "An outlier is scaled like any other value, and not clipped.",
    "small-scale": "A spread near 1e-9 must not be taken for none.",
    "mixed-scales": "Columns of very different sizes are each scaled on their own.",
    "wide": "More columns than rows, to catch swapped axes or a fixed buffer.",
    "scaled": "Large integers, to catch arithmetic in float32 or in integers.",
    **dict.fromkeys(
        ("constant-column", "zero-column", "equal"),
        "A constant column is shifted, and not divided by 0.",
    ),
    **dict.fromkeys(
        ("constant-tenths", "constant-sevenths", "constant-negative-tenths"),
        "A column of one fraction is constant, however its mean rounds.",
    ),
    **dict.fromkeys(
        ("alphabet", "signed", "binary", "tenths", "floats"),
        "The plain formula, on each column of ordinary data.",
    ),
    **{
        f"offset-1e{power}": "A small spread far from 0, to catch a formula that cancels otherwise."
        for power in OFFSETS
    },
    **{
        f"range-of-{epsilons}-eps": "Only minmax_scale takes a range below 10 eps for constant."
        for epsilons in EPSILONS
    },
}
REFUSED: dict[str, Any] = {
    "no-samples": [],
    "no-features": [[], []],
    "infinity": [[0, 1], ["Infinity", 2]],
}
USED = (("alphabet", 5, 1), ("signed", 12, 3), ("binary", 9, 2), ("tenths", 20, 2))
SKIPPED = "A missing value is left out of the fit, and passed through."
GAPPED: dict[str, Any] = {
    "one-missing": [[1, 2], [3, "NaN"], [8, 6]],
    "first-missing": [["NaN"], [-4], [0], [6]],
    "one-present": [["NaN", 1], [5, 2], ["NaN", 4]],
    "column-missing": [["NaN", 1], ["NaN", 3]],
}
MISUSED: dict[str, dict[str, Any]] = {
    "more-features": {"transform": [[1, 2, 3]]},
    "fewer-features": {"transform": [[1]]},
    "no-rows-to-scale": {"transform": []},
    "infinity-to-scale": {"transform": [[1, "Infinity"]]},
    "infinity-to-invert": {"inverse_transform": [["-Infinity", 1]]},
    "more-features-to-invert": {"inverse_transform": [[1, 2, 3]]},
}
BAD_RANGES: dict[str, dict[str, Any]] = {
    "empty-range": {"feature_range": [1, 1]},
    "reversed-range": {"feature_range": [1, 0]},
    "reversed-negative-range": {"feature_range": [-1, -3]},
}


def drafts() -> Iterator[Draft]:
    datasets = dict(NAMED)
    for family in ("alphabet", "signed", "binary", "equal", "scaled", "tenths", "floats"):
        for n, features in ((5, 1), (12, 4), (150, 2)):
            datasets[f"{family}-{n}x{features}"] = dataset(family, n, features)
    for power in OFFSETS:
        datasets[f"offset-1e{power}"] = [
            [10**power + v for v in row] for row in dataset("signed", 9, 2)
        ]
    datasets |= magnitudes(-400, -60, 130, 400) | {"wide": dataset("signed", 3, 70)}
    for power in (130, 300, 490):
        datasets[f"one-sided-times-2e{power}"] = times_power([[3, -1], [1, -7], [6, -2]], power)
    for epsilons in EPSILONS:
        datasets[f"range-of-{epsilons}-eps"] = times_power([[0], [epsilons], [1]], -52)
    for op in SCALERS:
        for name, samples in datasets.items():
            request = {"id": f"{op}/{name}", "op": op, "samples": samples}
            yield Draft(request, dataset_note(name, NOTES), tolerance_of(request))
        for name, samples in REFUSED.items():
            yield Draft(
                {"id": f"{op}/refuse/{name}", "op": op, "samples": samples}, "Must be refused."
            )
    yield from _nearly_constant()


def _nearly_constant() -> Iterator[Draft]:
    """Either side of the bound for a constant column: results are near 0, or else near 1 or -1."""
    for n, epsilons in ((16, 16), (32, 32), (64, 64), (16, 64), (32, 128), (64, 256)):
        samples = [[1 + i % 2 * epsilons * float_info.epsilon] for i in range(n)]
        name = f"standard_scale/{n}-rows-{epsilons}-eps-apart"
        request = {"id": name, "op": "standard_scale", "samples": samples}
        note = "The bound for a constant column grows with its length and its mean."
        yield Draft(request, note, Tolerance(relative=0.0, absolute=0.25))


def _scalers() -> Iterator[Draft]:
    datasets = {f"{family}-{n}x{f}": dataset(family, n, f) for family, n, f in USED}
    datasets |= {name: NAMED[name] for name in ("one-row", "constant-column", "all-negative")}
    for op, (name, samples), use in product(SCALERS, datasets.items(), USES):
        for option, missing in product(OPTIONS[op], (False, True)):
            case_id = f"{op}/{name}/{use}-{option}{'-missing' * missing}"
            request = {"id": case_id} | used(
                SeededDraws(case_id), op, samples, option, use, missing
            )
            note = SKIPPED if "NaN" in leaves(request) else USES[use]
            yield Draft(request, note, tolerance_of(request))
    for op in SCALERS:
        for name, gapped in GAPPED.items():
            request = {"id": f"{op}/{name}", "op": op, "samples": gapped}
            yield Draft(request, SKIPPED, tolerance_of(request))
        for name, fields in (MISUSED | (BAD_RANGES if op == "minmax_scale" else {})).items():
            request = {
                "id": f"{op}/refuse/{name}",
                "op": op,
                "samples": NAMED["two-rows"],
                **fields,
            }
            yield Draft(request, "Must be refused.")


DRAFTS = {"scaling": drafts, "scalers": _scalers}
