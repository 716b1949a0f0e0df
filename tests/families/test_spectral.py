"""Spectral clustering: screening, what is legal, and the estimator."""

from itertools import product

import numpy as np
import pytest
from sklearn import cluster
from sklearn.utils.estimator_checks import check_estimator
from support import golden_cases

from conformance.operations import judge, reference_answer
from conformance.operations.spectral import OP
from conformance.operations.spectral.fresh import spectral_request
from conformance.operations.spectral.screening import is_robust
from conformance.protocol.case import Case
from lodestar_ref import SpectralClustering
from lodestar_ref.common.variants import plain_only
from lodestar_ref.spectral.clustering import ASSIGNMENTS
from lodestar_ref.spectral.embedding import embed, rbf_affinity

CASES = golden_cases("spectral")
GOOD = [c for c in CASES.values() if "error" not in c.expected and c.request["n_clusters"] > 1]


def test_the_shipped_cases_still_pass_screening():
    assert [case.id for case in GOOD[::6] if not is_robust(case.request)] == []


@pytest.mark.parametrize("method", ASSIGNMENTS)
@pytest.mark.parametrize(
    ("name", "first", "second"), [("rings-12-12", 12, 12), ("moons-21", 11, 10)]
)
def test_rings_and_moons_are_told_apart(name, first, second, method):
    case = CASES[f"{OP}/{name}/k2-{method}"]
    assert judge(case, {"labels": [0] * first + [1] * second}).grade.at_least("equivalent")


def test_other_numbers_are_equivalent_and_one_moved_sample_is_wrong():
    for case in GOOD:
        k, labels = case.request["n_clusters"], case.expected["labels"]
        assert judge(case, {"labels": [(label + 1) % k for label in labels]}).grade == "equivalent"
        assert judge(case, {"labels": [(labels[0] + 1) % k, *labels[1:]]}).grade == "wrong"
        assert judge(case, {"labels": [0] * len(labels)}).grade == "wrong"


def test_another_cut_of_a_square_grid_is_undecided():
    grid = [list(point) for point in product(range(4), repeat=2)]
    request = spectral_request(grid, 2, id="own", random_state=0)
    case = Case(request=request, expected={"labels": [x // 2 for x, _ in grid]})
    assert judge(case, {"labels": [y // 2 for _, y in grid]}).grade == "undecided"
    assert judge(case, {"labels": [0, 1]}).grade == "wrong"


def test_another_cut_of_a_stable_case_of_ones_own_is_wrong():
    request = CASES[f"{OP}/rings-12-12/k2-kmeans"].request
    case = Case(request=request, expected=reference_answer(request))
    halves = [int(x > 0) for x, _ in request["samples"]]
    assert judge(case, {"labels": halves}).grade == "wrong"


@pytest.mark.filterwarnings("ignore")
def test_the_estimator_passes_the_common_checks():
    check_estimator(SpectralClustering(2, n_init=2))


@pytest.mark.parametrize("affinity", ["nearest_neighbors", lambda a, b: np.exp(-abs(a - b).sum())])
def test_the_estimator_takes_other_affinities(affinity):
    samples = np.random.RandomState(0).rand(30, 2) * [5, 1]
    options = {"affinity": affinity, "random_state": 0}
    ours, theirs = (kind(2, **options) for kind in (SpectralClustering, cluster.SpectralClustering))
    assert ours.fit_predict(samples).tolist() == theirs.fit_predict(samples).tolist()


@pytest.mark.parametrize("apart", [3, 1000])
def test_a_large_graph_is_embedded_as_by_the_plain_code(apart):
    samples = np.random.RandomState(0).rand(300, 2) * 2 + np.arange(300)[:, None] % 3 * apart
    affinity = rbf_affinity(samples, 0.5)
    with plain_only():
        plain = embed(affinity, 3)
    fast = embed(affinity, 3)
    np.testing.assert_allclose(fast @ fast.T, plain @ plain.T, atol=1e-10)
