"""The `mixture` suite. A request whose answer rounding would decide is left out."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from conformance.datasets.clumps import clumps
from conformance.datasets.familiar import familiar_datasets
from conformance.operations.mixture import OP, TOLERANCE
from conformance.operations.mixture.fresh import (
    DATASETS,
    drawn_samples,
    drawn_settings,
    given_start,
    mixture_request,
    seeded_start,
)
from conformance.operations.mixture.screening import tolerance_for
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import SeededDraws
from lodestar_ref.mixture.model import COVARIANCE_TYPES
from lodestar_ref.mixture.start import INITS

Candidates = Iterator[tuple[str, Request, str]]

SHAPES = ((7, 1, 2), (9, 2, 2), (12, 2, 3), (14, 3, 2), (18, 2, 2))
"""Samples, features and components."""
LARGE_SHAPES = ((33, 2, 4), (20, 17, 2), (130, 2, 2), (260, 1, 2))
TIED_IN_OLD_VERSIONS = {("alphabet-18x2/seeded", "diag")}
"""Before 1.3 other samples were drawn, and the processor then decides the answer to record."""
GIVEN, SEEDED = "No random number is drawn.", "The start needs NumPy's stream, and has no tie."
GOOD = [[0, 0], [1, 2], [2, 1], [3, 4], [5, 3], [6, 6], [4, 1]]
START = {"weights_init": [0.5, 0.5], "means_init": [[1, 1], [5, 4]]}
IDENTITY = [[1, 0], [0, 1]]
FLAT: Request = {"samples": [[i, 0] for i in range(6)], "reg_covar": 0}
REFUSED: dict[str, dict[str, Any]] = {
    "no-samples": {"samples": []},
    "no-features": {"samples": [[], []]},
    "nan": {"samples": [*GOOD, ["NaN", 2]]},
    "infinity": {"samples": [*GOOD, ["Infinity", 2]]},
    "one-sample": {"samples": [[1, 2]], "n_components": 1},
    "more-components-than-samples": {"n_components": 8},
    "no-components": {"n_components": 0},
    "unknown-covariance-type": {"covariance_type": "diagonal"},
    "unknown-init": {"init_params": "first"},
    "negative-tol": {"tol": -0.5},
    "negative-reg-covar": {"reg_covar": -0.001},
    "negative-max-iter": {"max_iter": -1},
    "no-runs": {"n_init": 0},
    "negative-seed": {"random_state": -1},
    "weights-above-one": {"weights_init": [0.75, 0.5]},
    "weights-below-one": {"weights_init": [0.25, 0.5]},
    "weights-nearly-one": {"weights_init": [0.5, 0.4999]},
    "negative-weight": {"weights_init": [1.5, -0.5]},
    "too-few-weights": {"weights_init": [1]},
    "too-few-means": {"means_init": [[1, 1]]},
    "means-too-wide": {"means_init": [[1, 1, 1], [2, 2, 2]]},
    "nan-mean": {"means_init": [[1, "NaN"], [2, 2]]},
    "precisions-of-another-type": {"precisions_init": [1, 1]},
    "asymmetric-precision": {"precisions_init": [IDENTITY, [[2, 1], [0, 2]]]},
    "indefinite-precision": {"precisions_init": [IDENTITY, [[1, 2], [2, 1]]]},
    "zero-precision": {"covariance_type": "spherical", "precisions_init": [1, 0]},
    "negative-precision": {"covariance_type": "diag", "precisions_init": [[1, 1], [1, -1]]},
    **{f"singular-{kind}": FLAT | {"covariance_type": kind} for kind in ("full", "tied", "diag")},
}


def drafts() -> Iterator[Draft]:
    for name, request, note in (*_drawn(), *_corners(), *_familiar()):
        if (name, request["covariance_type"]) in TIED_IN_OLD_VERSIONS:
            continue
        if tolerance := tolerance_for(request):
            yield Draft(
                {"id": f"{OP}/{name}-{request['covariance_type']}"} | request, note, tolerance
            )
    for name, fields in REFUSED.items():
        request = mixture_request(GOOD, 2, "full", id=f"{OP}/refuse/{name}", random_state=0)
        yield Draft(request | fields, "Must be refused.", TOLERANCE)


def _drawn() -> Candidates:
    for family, (n, features, k) in product(dict.fromkeys(DATASETS), SHAPES):
        name = f"{family}-{n}x{features}"
        draws = SeededDraws(f"mixture-{name}")
        samples = drawn_samples(draws, family, n, features, k)
        for i, kind in enumerate(draws.shuffled(COVARIANCE_TYPES)):
            given, seeded = given_start(draws, samples, k, kind), seeded_start(draws)
            starts = [("given", given, GIVEN)]
            if i < 2:
                starts.append(("given-one-round", given | {"max_iter": 1}, "One E and one M step."))
            if i < 3:
                starts.append(("seeded", seeded, SEEDED))
            elif family != "tenths":
                part = draws.choice(list(given))
                starts.append(("seeded-partly", seeded | {part: given[part]}, f"Has {part} alone."))
            for variant, start, note in starts:
                fields = drawn_settings(draws) | start
                yield f"{name}/{variant}", mixture_request(samples, k, kind, **fields), note
    for kind, (n, features, k) in product(COVARIANCE_TYPES, LARGE_SHAPES):
        draws = SeededDraws(f"mixture-large-{n}")
        samples = clumps(draws, n, features, k)
        fields = given_start(draws, samples, k, kind) | {"reg_covar": 0.25}
        yield f"clumps-{n}x{features}/given", mixture_request(samples, k, kind, **fields), GIVEN


def _corners() -> Candidates:
    for seed, kind in enumerate(COVARIANCE_TYPES):
        draws = SeededDraws(f"mixture-corners-{kind}")
        samples = clumps(draws, 12, 2, 2)
        given = given_start(draws, samples, 2, kind)
        corners: dict[str, tuple[Request, str]] = {
            "far-sample/given": (
                given | {"samples": [*samples, [150, -120]], "reg_covar": 0.25},
                "Every density of the last sample starts below the smallest double.",
            ),
            "far-mean/given": (
                given | {"means_init": [samples[0], [900, 900]], "reg_covar": 0.01},
                "A component without samples moves to the origin.",
            ),
            "zero-weight/given": (
                given | {"weights_init": [1, 0], "reg_covar": 0.01},
                "A weight of 0 has a logarithm of minus infinity.",
            ),
            "constant-feature/given": (
                given | {"samples": [[row[0], 1] for row in samples]},
                "The second feature has no variance of its own.",
            ),
            "no-tol/given": (given | {"tol": 0, "max_iter": 30}, "No change is below 0."),
            "huge-tol/given": (given | {"tol": 1000}, "The first round never converges."),
            "no-reg-covar/given": (given | {"reg_covar": 0, "max_iter": 3}, "Nothing is added."),
            "one-component/given": (
                given_start(draws, samples, 1, kind) | {"n_components": 1},
                "The mean and covariance of all samples.",
            ),
        }
        for init in INITS:
            start = {"init_params": init, "random_state": seed, "reg_covar": 0.25}
            corners[f"start-alone/seeded-{init}"] = start | {"max_iter": 0}, "No round is run."
            corners[f"best-of-four/seeded-{init}"] = (
                start | {"n_components": 3, "n_init": 4, "max_iter": 3},
                "One stream serves all runs, and the highest bound wins.",
            )
        for name, (fields, note) in corners.items():
            yield name, mixture_request(samples, 2, kind) | fields, note
    precisions = [[0.25, 0.5], [0.5, 0.25]]
    request = mixture_request(GOOD, 2, "diag", **START, precisions_init=precisions, max_iter=1)
    yield "seven/given-one-round", request, "A precision is 1 / variance, not 1 / deviation."
    request = mixture_request([[0, 1], [2, 5], [3, 2]], 1, "full", random_state=0)
    yield "three/seeded", request, "A lone component has a weight of 1."


def _familiar() -> Candidates:
    for name, samples, k in familiar_datasets():
        for kind in {"iris-raw": ("full",), "blobs-raw": ("tied", "spherical")}.get(name, ()):
            yield f"{name}/seeded", mixture_request(samples, k, kind, random_state=0), SEEDED


DRAFTS = {"mixture": drafts}
