import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.cluster import hierarchy
from sklearn import cluster
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import kneighbors_graph
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import lodestar_ref
from lodestar_ref import AgglomerativeClustering, linkage_matrix, silhouette_score

BLOBS = np.random.default_rng(0).integers(0, 5, (30, 2)) + 20.0 * (np.arange(30)[:, None] % 3)
CHAIN = np.eye(30, k=1)


def fitted_attributes(model):
    names = [name for name in vars(model) if name.endswith("_")]
    return {name: np.asarray(getattr(model, name)).tolist() for name in names}


def assert_as_sklearn(samples, **parameters):
    ours = AgglomerativeClustering(**parameters).fit(samples)
    theirs = cluster.AgglomerativeClustering(**parameters).fit(samples)
    assert fitted_attributes(ours) == fitted_attributes(theirs)


def test_the_plain_functions_import_nothing_heavy():
    heavy = "{'sklearn', 'scipy', 'pandas', 'numba'} & set(sys.modules)"
    code = f"import sys, lodestar_ref; sys.exit(', '.join({heavy}) or None)"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert not hasattr(lodestar_ref, "Birch")


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_check_estimator():
    check_estimator(AgglomerativeClustering())


def test_parameters_and_defaults():
    assert AgglomerativeClustering().get_params() == cluster.AgglomerativeClustering().get_params()


@pytest.mark.parametrize(
    "samples", [BLOBS, BLOBS.tolist(), pd.DataFrame(BLOBS, columns=["a", "b"])]
)
@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"linkage": "average", "metric": "manhattan", "compute_distances": True},
        {"n_clusters": None, "distance_threshold": 3},
    ],
)
def test_fitted_attributes(plain_arithmetic, samples, parameters):
    assert_as_sklearn(samples, **parameters)


@pytest.mark.parametrize(
    "connectivity",
    [
        CHAIN,
        CHAIN.tolist(),
        CHAIN > 0,
        sparse.coo_matrix(CHAIN),
        sparse.lil_matrix(-0.5 * CHAIN),
        sparse.csc_array(CHAIN),
        partial(kneighbors_graph, n_neighbors=12),
    ],
)
def test_forms_of_connectivity(plain_arithmetic, connectivity):
    assert_as_sklearn(BLOBS, n_clusters=4, connectivity=connectivity, compute_full_tree=False)


@pytest.mark.filterwarnings("ignore:the number of connected components")
def test_a_stored_zero_is_no_edge(plain_arithmetic):
    broken = sparse.csr_matrix(CHAIN)
    broken.data[[4, 9]] = 0
    with pytest.warns(UserWarning, match="connectivity has 3 connected components"):
        assert_as_sklearn(BLOBS, connectivity=broken)


@pytest.mark.parametrize("features", [1, 3, 8, 37])
@pytest.mark.parametrize("connectivity", [None, partial(kneighbors_graph, n_neighbors=15)])
@pytest.mark.parametrize("linkage", ["ward", "complete", "average", "single"])
def test_float32_samples(plain_arithmetic, linkage, connectivity, features):
    random = np.random.default_rng(features)
    others = [] if linkage == "ward" else ["manhattan", "cosine", "precomputed"]
    for metric in ["euclidean", *others]:
        samples = random.normal(size=(30, 30 if metric == "precomputed" else features))
        options = {"linkage": linkage, "metric": metric, "connectivity": connectivity}
        assert_as_sklearn(samples.astype(np.float32), compute_distances=True, **options)


def test_a_refit_leaves_no_stale_distances():
    model = AgglomerativeClustering(compute_distances=True).fit(BLOBS)
    assert not hasattr(model.set_params(compute_distances=False).fit(BLOBS), "distances_")


def test_memory_keeps_one_tree_for_every_cut(tmp_path):
    for k in (2, 3):
        assert AgglomerativeClustering(k, memory=str(tmp_path)).fit_predict(BLOBS).max() == k - 1
    assert len(list(tmp_path.rglob("output.pkl"))) == 1


def test_a_grid_search_over_a_pipeline():
    every_row = np.arange(len(BLOBS))
    search = GridSearchCV(
        make_pipeline(StandardScaler(), AgglomerativeClustering()),
        {"agglomerativeclustering__n_clusters": [2, 3, 4]},
        scoring=lambda model, rows, y=None: silhouette_score(rows, model.fit_predict(rows)),
        cv=[(every_row, every_row)],
    )
    assert search.fit(BLOBS).best_params_ == {"agglomerativeclustering__n_clusters": 3}


def test_the_linkage_matrix_is_scipys(plain_arithmetic):
    matrix = AgglomerativeClustering().fit(BLOBS).linkage_matrix()
    assert matrix.tolist() == hierarchy.ward(BLOBS).tolist()
    assert sorted(hierarchy.dendrogram(matrix, no_plot=True)["leaves"]) == list(range(30))


def test_the_linkage_matrix_needs_a_whole_tree():
    model = AgglomerativeClustering(3, connectivity=CHAIN, compute_full_tree=False)
    with pytest.raises(NotFittedError):
        model.linkage_matrix()
    with pytest.raises(ValueError, match="stopped early"):
        model.fit(BLOBS).linkage_matrix()
    for children in ([[0, 1], [2, 4]], [[0, 3], [1, 2]]):
        with pytest.raises(ValueError, match="whole tree"):
            linkage_matrix(children, [1.0, 2.0])
    with pytest.raises(ValueError, match="two children for each distance"):
        linkage_matrix([[0, 1]], [1.0, 2.0])


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"connectivity": np.eye(4)}, "30 by 30"),
        ({"distance_threshold": 1.0}, "exactly one"),
        ({"linkage": "average", "metric": len}, "precomputed"),
        ({"compute_distances": "yes"}, "compute_distances"),
        ({"compute_full_tree": None}, "compute_full_tree"),
    ],
)
def test_refusals(parameters, cause):
    with pytest.raises(ValueError, match=cause):
        AgglomerativeClustering(**parameters).fit(BLOBS)
