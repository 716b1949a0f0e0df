"""Gaussian mixtures: what is legal, reported faults, and the estimator."""

import numpy as np
import pytest
from sklearn import mixture
from sklearn.utils.estimator_checks import check_estimator
from support import golden_cases

from conformance.mistakes.replay import FaultyReference
from conformance.operations import checked_case, completed, judge, reference_answer, stage_of
from conformance.operations.mixture import FAMILY, OP, MixtureAnswer
from conformance.operations.mixture.legality import contradiction
from conformance.operations.mixture.screening import tolerance_for
from conformance.protocol.case import Case
from conformance.protocol.comparison import typed
from conformance.standalone import scikit
from lodestar_ref import GaussianMixture
from lodestar_ref.mixture.model import COVARIANCE_TYPES
from lodestar_ref.mixture.start import INITS

CASES = golden_cases("mixture")
GOOD = [case for case in CASES.values() if "error" not in case.expected]
CLOUD = np.random.RandomState(0).rand(40, 3) * 5


def live_case(samples, **fields):
    request = completed({"id": "own", "op": OP, "samples": samples, **fields})
    return Case(request=request, expected=scikit.answer(request))


def reversed_components(case):
    golden = case.expected
    own = ["weights", "means"] + ["covariances"] * (case.request["covariance_type"] != "tied")
    return golden | {
        **{name: golden[name][::-1] for name in own},
        "labels": [len(golden["weights"]) - 1 - label for label in golden["labels"]],
        "probabilities": [row[::-1] for row in golden["probabilities"]],
    }


def test_every_case_states_a_tolerance_and_meets_the_definition():
    for case in GOOD:
        assert case.tolerance, case.id
        assert contradiction(case, typed(case.expected, MixtureAnswer)) is None, case.id


def test_another_order_is_equivalent_only_if_every_field_follows():
    for case in (case for case in GOOD[::4] if case.request["n_components"] == 2):
        answer = reversed_components(case)
        assert judge(case, answer).grade == "equivalent", case.id
        for name in ("labels", "probabilities", "means"):
            assert judge(case, answer | {name: case.expected[name]}).grade == "wrong", case.id


def test_either_label_is_valid_only_at_a_tie():
    start = {"weights_init": [0.5, 0.5], "means_init": [[-2], [2]], "precisions_init": [[1]]}
    samples = [[0], [-3], [-2], [2], [3]]
    case = live_case(samples, n_components=2, covariance_type="tied", max_iter=2, **start)
    assert tolerance_for(case.request) is None
    for i, grade in ((0, "valid"), (1, "wrong")):
        labels = [label ^ (i == j) for j, label in enumerate(case.expected["labels"])]
        assert judge(case, case.expected | {"labels": labels}).grade == grade


def test_another_optimum_is_undecided_only_without_a_seed():
    case, other = (
        live_case(CLOUD.tolist(), n_components=3, reg_covar=0.1, random_state=seed)
        for seed in (0, 1)
    )
    assert judge(case, other.expected).grade == "wrong"
    request = {name: value for name, value in case.request.items() if name != "random_state"}
    unseeded = Case(request=request, expected=case.expected)
    assert judge(unseeded, other.expected).grade == "undecided"
    assert judge(unseeded, other.expected | {"bic": 0.0}).grade == "wrong"


def test_a_case_may_expect_only_the_parameters_and_labels():
    expected = {
        "weights": [0.5302908653977902, 0.4697091346022097],
        "means": [
            [1.5819415332475775, 1.1449776464009207],
            [4.600955561904599, 3.8777194383134077],
        ],
        "covariances": [
            [1.9439230690055427, 0.931581711716034],
            [1.4879586376556755, 2.8088526360642705],
        ],
        "labels": [0, 0, 0, 1, 1, 1, 0],
    }
    request = CASES[f"{OP}/seven/given-one-round-diag"].request
    case = checked_case(Case(request=request, expected=expected))
    assert judge(case, reference_answer(request)).grade.at_least("close")
    mistake = next(m for m in FAMILY.mistakes if m.name == "mixture-precision-without-root")
    assert judge(case, FaultyReference([mistake]).answer(request)).grade == "wrong"


def test_a_lone_component_has_a_weight_of_exactly_one():
    assert reference_answer(CASES[f"{OP}/three/seeded-full"].request)["weights"] == [1.0]


@pytest.mark.parametrize("mistake", FAMILY.mistakes, ids=lambda mistake: mistake.name)
def test_no_mistake_is_valid_and_the_last_stages_are_told_apart(mistake):
    for case in GOOD[::20]:
        answer = FaultyReference([mistake]).answer(case.request)
        grade = judge(case, answer).grade
        assert grade not in ("valid", "undecided"), case.id
        if grade == "wrong" and mistake.stage == "criteria":
            assert stage_of(case, answer) == "criteria"


@pytest.mark.filterwarnings("ignore")
def test_the_estimator_passes_the_common_checks():
    check_estimator(GaussianMixture())


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("init", INITS)
@pytest.mark.parametrize("kind", COVARIANCE_TYPES)
def test_the_estimator_resumes_and_samples_as_scikit_learn_does(kind, init):
    options = {"covariance_type": kind, "init_params": init, "max_iter": 2, "reg_covar": 0.1}
    ours, theirs = (
        model(3, warm_start=True, random_state=1, **options).fit(CLOUD).fit(CLOUD)
        for model in (GaussianMixture, mixture.GaussianMixture)
    )
    for name in ("precisions_", "precisions_cholesky_", "lower_bound_", "n_iter_"):
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-9)
    np.testing.assert_allclose(ours.sample(9)[0], theirs.sample(9)[0], atol=1e-7)
