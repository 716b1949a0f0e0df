"""K-means: Lloyd's and Elkan's algorithms, and mini-batches."""

from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType

from conformance.protocol.case import Tolerance
from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Number, Operation, Rows

FULL, MINI = "k_means", "mini_batch_k_means"
FULL_SUITE, MINI_SUITE = "k-means", "mini-batch-k-means"
SPEC = "spec-k-means.md"
TOLERANCE = Tolerance(relative=1e-9, absolute=1e-12)


class KMeansRequest(msgspec.Struct):
    """`init` is the first centres, "k-means++" or "random". The last two need `random_state`."""

    samples: Rows
    n_clusters: int = 8
    init: Rows | str = "k-means++"
    n_init: int | Literal["auto"] = "auto"
    max_iter: int = 300
    tol: float = 1e-4
    algorithm: str = "lloyd"
    random_state: int | UnsetType = UNSET
    sample_weight: list[Number] | UnsetType = UNSET


class KMeansReply(msgspec.Struct):
    """Sample i belongs to the centre `cluster_centers[labels[i]]`."""

    labels: list[int]
    cluster_centers: Rows
    inertia: Number
    n_iter: int


class MiniBatchRequest(msgspec.Struct):
    """The batches are drawn from `random_state`, even when `init` gives the first centres."""

    samples: Rows
    n_clusters: int = 8
    init: Rows | str = "k-means++"
    n_init: int | Literal["auto"] = "auto"
    max_iter: int = 100
    tol: float = 0.0
    batch_size: int = 1024
    max_no_improvement: int = 10
    reassignment_ratio: float = 0.01
    random_state: int | UnsetType = UNSET
    init_size: int | UnsetType = UNSET
    sample_weight: list[Number] | UnsetType = UNSET


class MiniBatchReply(KMeansReply):
    """`n_steps` counts batches, and `n_iter` passes over the samples."""

    n_steps: int


FAMILY = Family(
    __name__,
    title="K-means",
    spec=SPEC,
    suites=(
        Suite(
            FULL_SUITE,
            "Lloyd and Elkan, from given and seeded centres, with ties, weights, empty clusters "
            "and each way of stopping.",
        ),
        Suite(MINI_SUITE, "K-means in seeded mini-batches, as scikit-learn has it from 1.9."),
    ),
    stages=(
        Stage(
            "seeding",
            "drawing the first centres, and which of several runs is kept",
            f"{SPEC}#seeding",
        ),
        Stage("assignment", "which centre a sample takes", f"{SPEC}#assignment"),
        Stage("update", "moving a centre to its samples' mean", f"{SPEC}#update"),
        Stage("empty-clusters", "a cluster that no sample takes", f"{SPEC}#empty-clusters"),
        Stage("stopping", "when a run ends, and how it counts", f"{SPEC}#stopping"),
        Stage("inertia", "the sum of squared distances", f"{SPEC}#inertia"),
        Stage("batches", "drawing batches, and moving rare centres", f"{SPEC}#mini-batches"),
        Stage("printing", "how numbers are written", "adapters.md#numbers"),
        Stage("refusals", "input refused or accepted wrongly, and crashes", f"{SPEC}#refusals"),
    ),
    operations=(
        Operation(FULL, KMeansRequest, KMeansReply, TOLERANCE),
        Operation(MINI, MiniBatchRequest, MiniBatchReply, TOLERANCE),
    ),
)
