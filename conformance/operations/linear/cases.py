"""The `linear` suite."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any, NamedTuple

from conformance.datasets.families import Samples, dataset
from conformance.operations.linear import (
    ELASTIC_NET,
    ELASTIC_NET_CV,
    LOGISTIC,
    RIDGE,
    RIDGE_CV,
    TIGHT,
    TOLERANCES,
    default_cases,
)
from conformance.operations.linear.data import COLUMNS, FAMILIES, labels, targets, with_columns
from conformance.operations.linear.refusals import refusals
from conformance.protocol.case import Draft
from conformance.protocol.draws import SeededDraws


class Data(NamedTuple):
    name: str
    samples: Samples
    y: list[int]
    note: str


SIX = Data(
    "six-rows",
    [[1, 0], [2, 3], [4, 1], [5, 5], [7, 2], [9, 4]],
    [21, 27, 26, 35, 33, 40],
    "Ports have been reported to leave the 1/n out of the elastic net's loss on these rows.",
)
CORNERS = (
    Data("one-row", [[3, -4]], [5], "With an intercept, one row leaves nothing to fit."),
    Data("two-rows", [[0, 1], [2, 5]], [1, 7], "Two rows make all centred columns parallel."),
    Data("constant-y", dataset("alphabet", 10, 2), [4] * 10, "With an intercept, no weight helps."),
    Data("zero-y", dataset("signed", 10, 2), [0] * 10, "Every penalty gives the same fit."),
    Data("negative-y", dataset("signed", 12, 1), [-3] * 12, "With an intercept, no weight helps."),
    Data("orthogonal", [[1, 1], [1, -1], [-1, 1], [-1, -1]], [9, 5, 3, -1], "The plain slopes are 3 and 2."),
)  # fmt: skip

LEFT_OUT = {
    "elastic_net/duplicates-4x7/half", "elastic_net/mirrored-4x7/mixed",
    "elastic_net/mirrored-4x7/half", "elastic_net/signed-9x3-sum/mixed",
    "elastic_net/offset-1e7/half", "ridge_cv/duplicates-8x10/default",
    "ridge_cv/duplicates-8x10/unsorted", "ridge_cv/mirrored-8x10/default",
    "ridge_cv/signed-9x3-sum/default", "ridge_cv/alphabet-17x17/default",
    "ridge_cv/alphabet-17x17/origin", "ridge_cv/alphabet-260x2/unsorted",
    "elastic_net_cv/duplicates-22x3/lasso", "elastic_net_cv/duplicates-22x3/half",
    "elastic_net_cv/duplicates-22x3/listed", "elastic_net_cv/binary-16x3/listed-ratios",
    "elastic_net_cv/binary-16x3/one-alpha", "logistic_regression/signed-12x3-uneven/2-classes",
    "logistic_regression/signed-12x3-uneven/3-classes",
    "logistic_regression/signed-12x3-uneven/2-classes-origin",
}  # fmt: skip
"""The requests that `screening` rejects. It is not run here, since its verdict rests on rounding."""


def _data(name: str, samples: Samples, note: str) -> Data:
    return Data(name, samples, targets(SeededDraws(f"linear-{name}"), samples), note)


def _plain(*shapes: tuple[int, int], families: tuple[str, ...] = FAMILIES) -> Iterator[Data]:
    for family in families:
        for n, features in shapes:
            note = "There are more features than samples." if features > n else "Values repeat."
            yield _data(f"{family}-{n}x{features}", dataset(family, n, features), note)


def _awkward(n: int) -> Iterator[Data]:
    for kind, (_, note) in COLUMNS.items():
        for family, features in (("alphabet", 2), ("signed", 3)):
            samples = with_columns(kind, dataset(family, n, features))
            yield _data(f"{family}-{n}x{features}-{kind}", samples, note)


def _offset(*powers: int) -> Iterator[Data]:
    for power in powers:
        near = _data(
            f"offset-1e{power}", dataset("signed", 11, 2, power), "Centre before multiplying."
        )
        yield near._replace(samples=[[v + 10**power for v in row] for row in near.samples])


def _long() -> Iterator[Data]:
    return _plain((17, 17), (33, 5), (130, 3), (260, 2), families=("alphabet",))


def _draft(op: str, data: Data, variant: str, **fields: Any) -> Draft:
    request = {"id": f"{op}/{data.name}/{variant}", "op": op, "samples": data.samples, "y": data.y}
    if variant.endswith("origin"):
        fields["fit_intercept"] = False
    tight = {} if op in (RIDGE, RIDGE_CV) else TIGHT
    return Draft(request | fields | tight, data.note, TOLERANCES[op])


def _single_fits() -> Iterator[Draft]:
    usual = (SIX, *CORNERS, *_plain((5, 1), (4, 7), (12, 4)), *_awkward(9), *_long())
    alphas = cycle([0.25, 1, 0.5, 0.1, 2])
    for data in usual:
        for alpha in (0.5, 10):
            yield _draft(RIDGE, data, f"alpha-{alpha}", alpha=alpha)
        yield _draft(RIDGE, data, "origin", alpha=3)
        for variant, ratio in (("lasso", 1), ("mixed", 0.25), ("lasso-origin", 1), ("half", 0.5)):
            yield _draft(ELASTIC_NET, data, variant, alpha=next(alphas), l1_ratio=ratio)
    for data in (SIX, *_plain((12, 4), families=("alphabet", "signed", "tenths"))):
        yield _draft(RIDGE, data, "alpha-0", alpha=0)
        yield _draft(ELASTIC_NET, data, "no-l1", alpha=0.5, l1_ratio=0)
        yield _draft(ELASTIC_NET, data, "all-zero", alpha=500, l1_ratio=1)
    for ratio in (1, 0.25):
        yield _draft(ELASTIC_NET, SIX, f"alpha-2-ratio-{ratio}", alpha=2, l1_ratio=ratio)
    for alpha in (2, 3):
        yield _draft(ELASTIC_NET, CORNERS[-1], f"threshold-{alpha}", alpha=alpha, l1_ratio=1)
    for data in _offset(4, 6, 7, 8):
        yield _draft(RIDGE, data, "alpha-2", alpha=2)
        yield _draft(ELASTIC_NET, data, "half", alpha=0.5)


def _ridge_choices() -> Iterator[Draft]:
    for data in (SIX, *CORNERS[2:], *_plain((9, 2), (8, 10), (20, 4)), *_awkward(9), *_long()):
        yield _draft(RIDGE_CV, data, "default")
        yield _draft(RIDGE_CV, data, "unsorted", alphas=[4, 0.5, 30, 2, 1, 8, 15])
        yield _draft(RIDGE_CV, data, "origin", alphas=[0.25, 1, 4, 16])


def _descent_choices() -> Iterator[Draft]:
    uneven = (data for data in _awkward(14) if data.name.endswith(("constant", "zero", "uneven")))
    for data in (*CORNERS[2:5], *_plain((13, 2), (22, 3)), *uneven):
        yield _draft(ELASTIC_NET_CV, data, "lasso", l1_ratio=1, alphas=12, eps=0.01)
        yield _draft(ELASTIC_NET_CV, data, "half", alphas=8, cv=3)
        yield _draft(
            ELASTIC_NET_CV, data, "listed", l1_ratio=1, alphas=[0.2, 50, 0.05, 90, 1], cv=4
        )
    for data in _plain((16, 3), families=FAMILIES[:4]):
        yield _draft(ELASTIC_NET_CV, data, "ratios", l1_ratio=[0.25, 1, 0.75], alphas=6, cv=3)
        yield _draft(ELASTIC_NET_CV, data, "listed-ratios", l1_ratio=[1, 0], alphas=[0.1, 1], cv=2)
        yield _draft(ELASTIC_NET_CV, data, "origin", l1_ratio=1, alphas=7, cv=3)
        yield _draft(ELASTIC_NET_CV, data, "one-alpha", alphas=1, cv=2)
    for data in _plain((37, 3), families=FAMILIES[:3]):
        yield _draft(ELASTIC_NET_CV, data, "default-lasso", l1_ratio=1)
        yield _draft(ELASTIC_NET_CV, data, "default")
    for data in _plain((130, 3), (260, 2), families=("alphabet",)):
        yield _draft(ELASTIC_NET_CV, data, "lasso", l1_ratio=1, alphas=10)


def _classifiers() -> Iterator[Draft]:
    strengths = cycle([1, 0.1, 4, 0.5, 20])
    for data in (*_plain((6, 1), (5, 7), (15, 3)), *_awkward(12), *_long()):
        for variant, count in (("2-classes", 2), ("3-classes", 3), ("2-classes-origin", 2)):
            y = labels(SeededDraws(f"{data.name}-{variant}"), data.samples, count)
            yield _draft(LOGISTIC, data._replace(y=y), variant, C=next(strengths))
    for data in _plain((20, 2), families=FAMILIES[:4]):
        many = data._replace(y=labels(SeededDraws(data.name), data.samples, 5))
        yield _draft(LOGISTIC, many, "5-classes")
        yield _draft(LOGISTIC, many, "5-classes-origin", C=2)
    for data in (
        Data(
            "separable", [[0], [1], [2], [3]], [0, 0, 1, 1], "Only the penalty bounds the weight."
        ),
        Data("exclusive-or", [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], "No weight helps."),
        Data("equal-rows", [[2, 2]] * 4, [1, 1, -1, 1], "The intercept is the log of the odds."),
    ):
        yield _draft(LOGISTIC, data, "2-classes", C=10)


def every_draft() -> Iterator[Draft]:
    for group in (_single_fits, _ridge_choices, _descent_choices, _classifiers):
        yield from group()


def drafts() -> Iterator[Draft]:
    yield from (draft for draft in every_draft() if draft.request["id"] not in LEFT_OUT)
    yield from refusals()


DRAFTS = {"linear": drafts, "linear-defaults": default_cases.drafts}
