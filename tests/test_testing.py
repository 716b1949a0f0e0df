"""The suite from pytest, for Python ports."""

import pytest
from sklearn.cluster import AgglomerativeClustering

import lodestar_ref
from conformance.errors import CannotJudgeError
from conformance.testing import assert_conforms, from_estimator


def port(request):
    cut = {name: request.get(name) for name in ("n_clusters", "distance_threshold")}
    return lodestar_ref.agglomerate(request["samples"], request["linkage"], **cut)._asdict()


def test_a_callable_may_return_arrays_and_raise_to_refuse():
    run = assert_conforms(port, suites=["smoke"])
    assert any("refuse" in case.id for case in run.cases)


def test_our_estimator():
    assert_conforms(
        from_estimator(lodestar_ref.AgglomerativeClustering), suites=["core", "metrics", "graph"]
    )


def test_scikit_learns_estimator(plain_arithmetic):
    assert_conforms(from_estimator(AgglomerativeClustering), suites="smoke")


def test_a_failure_carries_the_diagnosis():
    with pytest.raises(AssertionError, match="labels-from-one"):
        assert_conforms(lambda r: port(r) | {"labels": port(r)["labels"] + 1}, suites=["smoke"])


def test_a_crash_is_not_a_refusal():
    with pytest.raises(AssertionError, match="error: raised KeyError"):
        assert_conforms(lambda request: request["nothing"], ids=["ward/refuse/nan-first"])


def test_an_empty_selection_does_not_pass():
    with pytest.raises(CannotJudgeError):
        assert_conforms(port, ids=["nothing"])


@pytest.mark.filterwarnings("error")
def test_a_warning_that_a_case_provokes_is_no_crash():
    """The estimator warns of a disconnected graph, as scikit-learn's does."""
    estimator = from_estimator(lodestar_ref.AgglomerativeClustering)
    assert_conforms(estimator, suites=["graph"], ids=["ward/*-5x*"])
