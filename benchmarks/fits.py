"""The reference against scikit-learn and fastcluster, warm, with every result checked as it is timed."""

import warnings
from functools import partial
from typing import Any

import fastcluster
import numpy as np
from sklearn import metrics
from sklearn.cluster import AgglomerativeClustering
from sklearn.neighbors import kneighbors_graph

import lodestar_ref
from benchmarks.timing import Rows, duration, race, ratio, require
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.scores import CLUSTER_SCORES, LABEL_SCORES
from lodestar_ref.fast.compiler import compiling

N = 10_000
CLUSTERS = 5
KINDS = ("integers", "floats")


def samples(kind: str, n: int, features: int) -> Any:
    random = np.random.default_rng([n, features])
    return (
        random.integers(0, 5, (n, features)).astype(float)
        if kind == "integers"
        else random.random((n, features))
    )


def euclidean() -> Rows:
    yield [
        "linkage",
        "data",
        "features",
        "reference",
        "scikit-learn",
        "fastcluster linkage",
        "linkage_vector",
    ]
    for linkage in LINKAGES:
        for kind in KINDS:
            for features in (2, 4, 16):
                yield [
                    linkage,
                    kind,
                    str(features),
                    *_against_all(samples(kind, N, features), linkage),
                ]


def sizes() -> Rows:
    yield [
        "linkage",
        "data",
        "samples",
        "features",
        "reference",
        "scikit-learn",
        "fastcluster linkage",
        "linkage_vector",
    ]
    for linkage in ("ward", "single"):
        for n, features in ((20, 2), (40, 4), (300, 8), (2000, 32), (N, 64), (20_000, 2)):
            for kind in KINDS:
                yield [
                    linkage,
                    kind,
                    f"{n:,}",
                    str(features),
                    *_against_all(samples(kind, n, features), linkage),
                ]


def workflow() -> Rows:
    yield ["job", "reference", "scikit-learn"]
    points = samples("integers", N, 16)
    for metric in (
        "manhattan",
        "cosine",
        "chebyshev",
        "sqeuclidean",
        "hamming",
        "jaccard",
        "precomputed",
    ):
        data = metrics.pairwise_distances(points) if metric == "precomputed" else points
        for linkage in ("average", "single"):
            yield [
                f"{linkage}, {metric}",
                *_fit_race(1.0 * (data > 1) if metric == "jaccard" else data, linkage, metric),
            ]
    for linkage in LINKAGES:
        yield [
            f"{linkage}, 10-neighbour graph",
            *_fit_race(points, linkage, graph=kneighbors_graph(points, 10)),
        ]
    labels = np.random.default_rng(0).integers(0, 20, (2, N))
    for name in (*LABEL_SCORES, *CLUSTER_SCORES):
        given = (points if name in CLUSTER_SCORES else labels[0], labels[1])
        calls = [partial(getattr(module, name), *given) for module in (lodestar_ref, metrics)]
        with compiling(always=True):
            calls[0]()
        (ours, theirs), values = race(*calls, loops=1 if name == "silhouette_score" else 20)
        require(np.isclose(*values, rtol=1e-9, atol=1e-11), f"{name} differs")
        yield [name, duration(ours), ratio(theirs, ours)]


def _against_all(points: Any, linkage: str) -> list[str]:
    peers = [partial(fastcluster.linkage, points, linkage)]
    if linkage in ("ward", "single"):
        peers.append(partial(fastcluster.linkage_vector, points, linkage))
    return [*_fit_race(points, linkage, peers=peers), "-"][:4]


def _fit_race(
    points: Any, linkage: str, metric: str = "euclidean", graph: Any = None, peers: Any = ()
) -> list[str]:
    """Our time, and how many times as long each of the others takes."""
    edges = None if graph is None else np.column_stack(graph.nonzero())
    fit = partial(
        lodestar_ref.agglomerate,
        points,
        linkage,
        metric=metric,
        n_clusters=CLUSTERS,
        connectivity=edges,
    )
    model = AgglomerativeClustering(
        CLUSTERS, linkage=linkage, metric=metric, connectivity=graph, compute_distances=True
    )
    loops = max(1, 2_000_000 // len(points) ** 2)
    with compiling(always=True):
        fit()
    with warnings.catch_warnings(action="ignore"):
        (ours, *others), (result, *_) = race(fit, partial(model.fit, points), *peers, loops=loops)
    wanted = model.children_, model.distances_, model.labels_
    require(
        all(map(np.array_equal, result, wanted)),
        f"{linkage} with {metric} differs on {points.shape}",
    )
    return [duration(ours), *(ratio(theirs, ours) for theirs in others)]
