"""Principal components: what is legal, and the estimator."""

import numpy as np
import pytest
from sklearn import decomposition
from sklearn.utils.estimator_checks import check_estimator
from support import golden_cases

from conformance.matrix.judging import mark_known
from conformance.mistakes.replay import FaultyReference
from conformance.operations import completed, judge, reference_answer, stage_of
from conformance.operations.pca import FAMILY
from conformance.operations.pca.screening import is_robust
from conformance.protocol.case import Build, Case
from conformance.runner.adapter import FunctionAdapter
from conformance.runner.run import run_cases
from conformance.standalone import scikit
from lodestar_ref import PCA, principal_components
from lodestar_ref.common.variants import plain_only

GOOD = [case for case in golden_cases("pca").values() if "error" not in case.expected]
SQUARE = [[x, y, z] for x in (0, 2) for y in (0, 2) for z in (0, 1)]


def live_case(samples, **fields):
    request = completed({"id": "own", "op": "pca", "samples": samples, **fields})
    return Case(request=request, expected=scikit.answer(request))


def mixed(answer, matrix):
    return answer | {
        "components": (matrix @ np.array(answer["components"])).tolist(),
        "transformed": (np.array(answer["transformed"]) @ matrix.T).tolist(),
    }


def test_every_case_states_a_tolerance_and_meets_the_definition():
    for case in GOOD:
        assert case.tolerance and FAMILY.faults["pca"](case, case.expected) is None, case.id


def test_another_sign_is_equivalent_only_if_the_samples_follow():
    for case in (case for case in GOOD[::5] if case.expected["n_components"]):
        turned = mixed(case.expected, -np.eye(case.expected["n_components"]))
        assert (judge(case, turned).grade, stage_of(case, turned)) == ("equivalent", "signs")
        assert judge(case, turned | {"transformed": case.expected["transformed"]}).grade == "wrong"


@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize(
    ("matrix", "grade"),
    [
        ([[0.6, 0.8, 0], [-0.8, 0.6, 0], [0, 0, 1]], "valid"),
        ([[1, 0, 0], [0, 0.6, 0.8], [0, -0.8, 0.6]], "wrong"),
        ([[0.6, 0.8, 0], [0.8, 0.6, 0], [0, 0, 1]], "wrong"),
        ([[2, 0, 0], [0, 1, 0], [0, 0, 1]], "wrong"),
    ],
)
def test_only_an_orthonormal_basis_of_equal_variances_is_valid(matrix, grade, whiten):
    case = live_case(SQUARE, whiten=whiten)
    assert not is_robust(case.request)
    assert judge(case, mixed(case.expected, np.array(matrix))).grade == grade


def test_a_share_that_is_met_exactly_may_go_either_way():
    samples = [[-2, 0], [2, 0], [0, -1], [0, 1]]
    case = live_case(samples, n_components=0.8)
    for count in (1, 2):
        assert judge(case, live_case(samples, n_components=count).expected).grade != "wrong"
    other = live_case(samples, n_components=0.7)
    assert judge(other, live_case(samples, n_components=2).expected).grade == "wrong"


def test_the_reference_is_legal_where_rounding_picks_the_basis():
    case = live_case([[0, 1, 4, 2, 2], [2, 5, 1, 1, 0], [3, 3, 0, 7, 1]], whiten=True)
    assert judge(case, reference_answer(case.request)).grade.at_least("valid")


@pytest.mark.parametrize("mistake", FAMILY.mistakes, ids=lambda mistake: mistake.name)
def test_no_mistake_is_taken_for_a_legal_result(mistake):
    port = FaultyReference([mistake])
    grades = {judge(case, port.answer(case.request)).grade for case in GOOD[::8]}
    assert "valid" not in grades and (mistake.stage != "signs" or "wrong" not in grades)


@pytest.mark.parametrize(("version", "known"), [("1.4.2", "recorded"), ("1.5.2", "")])
def test_the_matrix_expects_any_signs_only_before_the_sign_rule(version, known):
    case = next(c for c in GOOD if c.expected["n_components"] == 1 and not c.other_versions)
    judged = run_cases(FunctionAdapter(lambda _: mixed(case.expected, -np.eye(1))), [case])
    build = Build(sklearn=version, scipy="", numpy="", platform="")
    assert mark_known(judged, [case], build, pinned=True).results[0].known == known


@pytest.mark.filterwarnings("ignore")
def test_the_estimator_passes_the_common_checks():
    check_estimator(PCA())


@pytest.mark.parametrize("wanted", [None, 2, 0.9, "mle"])
@pytest.mark.parametrize("whiten", [False, True])
def test_the_estimator_has_the_methods_of_scikit_learn(wanted, whiten):
    samples = np.random.RandomState(0).rand(30, 4) * [9, 5, 1, 1]
    ours, theirs = (kind(wanted, whiten=whiten).fit(samples) for kind in (PCA, decomposition.PCA))
    for call in (
        lambda model: model.inverse_transform(model.transform(samples)),
        lambda model: model.score_samples(samples),
        lambda model: model.get_precision(),
    ):
        np.testing.assert_allclose(call(ours), call(theirs), atol=1e-9)


@pytest.mark.parametrize("offset", [0, 1e6])
@pytest.mark.parametrize("shape", [(70_001, 4), (510, 70), (70, 510)])
def test_large_input_gives_what_the_plain_code_does(shape, offset):
    samples = np.random.RandomState(0).rand(*shape) * np.linspace(1, 9, shape[1]) + offset
    with plain_only():
        plain = principal_components(samples, 3)
    for ours, wanted in zip(principal_components(samples, 3), plain, strict=True):
        np.testing.assert_allclose(ours, wanted, rtol=1e-10, atol=1e-11)


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("whiten", [False, True])
def test_large_input_is_projected_as_the_plain_code_does(offset, whiten):
    samples = np.random.RandomState(0).rand(70_001, 4) + offset
    model = PCA(2, whiten=whiten).fit(samples)
    with plain_only():
        plain = model.transform(samples)
    np.testing.assert_allclose(model.transform(samples), plain, rtol=0, atol=1e-13)


def test_large_input_keeps_every_copy_of_a_repeated_variance():
    one_hot = np.eye(100)[np.repeat(np.arange(100), [20] * 5 + [5] * 95)]
    with plain_only():
        plain = principal_components(one_hot, 5)
    found = principal_components(one_hot, 5).explained_variance
    np.testing.assert_allclose(found, plain.explained_variance, rtol=1e-10)
