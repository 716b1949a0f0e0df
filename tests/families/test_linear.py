"""Linear models: the spec, the certificates of the goldens, what is legal, and the estimators."""

import json
import re
from functools import cache

import numpy as np
import pytest
import sklearn
from packaging.version import Version
from sklearn import linear_model
from sklearn.utils.estimator_checks import check_estimator
from support import ROOT, golden_cases

import lodestar_ref
from conformance.mistakes.replay import FaultyReference
from conformance.operations import completed, judge, reference_answer, stage_of
from conformance.operations.linear import FAMILY, TIGHT
from conformance.operations.linear.legality import candidates
from conformance.operations.linear.legality.objectives import objective_of
from conformance.operations.linear.legality.refitting import optimum, validation_error
from conformance.protocol.case import Case
from conformance.protocol.substitution import replaced
from conformance.protocol.verdicts import Grade
from conformance.standalone.wire import arguments_of, to_wire
from lodestar_ref.common.variants import plain_only
from lodestar_ref.fast.compiler import compiling

MISTAKES = {mistake.name: mistake for mistake in FAMILY.mistakes}
SIX = {"samples": [[1, 0], [2, 3], [4, 1], [5, 5], [7, 2], [9, 4]], "y": [21, 27, 26, 35, 33, 40]}
BARELY_PENALISED = {
    "elastic_net/signed-9x3-copy/lasso-origin",
    "logistic_regression/lattice-6x1/2-classes-origin",
    "logistic_regression/mirrored-6x1/2-classes-origin",
    "logistic_regression/alphabet-260x2/2-classes",
}


@cache
def good(*ops):
    cases = golden_cases("linear").values()
    return [c for c in cases if "error" not in c.expected and c.request["op"] in ops]


def has_weights(case):
    return np.abs(case.expected["coef"]).max() > 1e-6


def grade_with(name, case):
    """Unlike a replay, it gives the solver all of `max_iter`."""
    with replaced([(MISTAKES[name].step, MISTAKES[name].replacement)]):
        answer = reference_answer(case.request)
    return judge(case, answer).grade


def test_the_examples_of_the_spec():
    page = (ROOT / "docs/spec-linear.md").read_text(encoding="utf-8")
    examples = re.findall(r"```json\n(.*)\n(.*)\n```", page)
    assert len(examples) == 6
    for request, reply in ([*map(json.loads, pair)] for pair in examples):
        case = Case(request=request, expected=reply)
        assert judge(case, reference_answer(request)).grade in ("exact", "close"), request


@pytest.mark.parametrize(
    ("ratio", "coef", "intercept"),
    [
        (1, [1.4941348973610244, 1.0621700879762648], 20.705278592374555),
        (0.25, [1.4040334750997088, 1.0920565235284667], 21.05103580738019),
    ],
)
def test_the_reported_rows(ratio, coef, intercept):
    fit = lodestar_ref.elastic_net(**SIX, alpha=2, l1_ratio=ratio, **TIGHT)
    assert [*fit.coef, fit.intercept] == pytest.approx([*coef, intercept], abs=1e-9)
    case = golden_cases("linear")[f"elastic_net/six-rows/alpha-2-ratio-{ratio}"]
    assert grade_with("loss-without-1-over-n", case) == "wrong"


def test_every_golden_answer_is_certified_and_states_a_tolerance():
    for case in good(*FAMILY.groups):
        objective = objective_of(case.request, case.expected)
        assert objective.gap(case.expected) <= objective.allowance / 10 + 1e-25, case.id
        assert case.tolerance


def test_a_gap_bounds_the_distance_to_the_optimum():
    for case in filter(has_weights, good("ridge", "elastic_net")):
        objective = objective_of(case.request, {})
        off = case.expected | {"coef": [1.01 * weight for weight in case.expected["coef"]]}
        assert 0 < objective.excess(off, case.expected) <= objective.gap(off) * (1 + 1e-6), case.id


def test_no_shipped_case_is_an_accident():
    assert [c.id for c in good(*FAMILY.groups) if not FAMILY.is_robust(c.request)] == []


@pytest.mark.parametrize("factor", [0.99, 1.01])
@pytest.mark.parametrize(
    ("op", "penalty"), [("ridge", "alpha"), ("elastic_net", "alpha"), ("logistic_regression", "C")]
)
def test_a_penalty_one_percent_off_is_wrong(op, penalty, factor):
    passing = []
    for case in (case for case in good(op) if has_weights(case) and case.request[penalty]):
        answer = reference_answer(case.request | {penalty: case.request[penalty] * factor})
        if judge(case, answer).grade != "wrong":
            passing.append(case.id)
    assert set(passing) <= BARELY_PENALISED


def test_a_missing_1_over_n_is_wrong():
    cases = [case for case in good("elastic_net") if has_weights(case) and case.size > 4]
    assert {grade_with("loss-without-1-over-n", case) for case in cases} == {"wrong"}


@pytest.mark.parametrize("op", ["ridge", "elastic_net", "logistic_regression"])
def test_a_penalised_intercept_is_wrong(op):
    name = f"{op.removesuffix('_regression').replace('_', '-')}-intercept-penalised"
    near = (case for case in good(op) if "offset" not in case.id and case.request.get("alpha") != 0)
    cases = [case for case in near if np.abs(case.expected["intercept"]).max() > 0.01]
    assert {grade_with(name, case) for case in cases} == {"wrong"}


def test_another_solver_is_legal_and_sometimes_finds_another_optimum():
    cases = [case for case in good("ridge", "elastic_net") if "offset" not in case.id]
    grades = {judge(c, to_wire(optimum(objective_of(c.request, {})))).grade for c in cases}
    assert grades == {"exact", "close", "valid"}


def test_an_intercept_that_was_not_asked_for_is_wrong_though_its_objective_is_lower():
    for case in good("ridge", "elastic_net", "logistic_regression"):
        if not case.request["fit_intercept"]:
            answer = reference_answer(case.request | {"fit_intercept": True})
            assert np.allclose(answer["intercept"], 0) or judge(case, answer).grade == "wrong"


@pytest.mark.parametrize(
    ("name", "grade"),
    [
        ("columns-swept-backwards", "valid"),
        ("last-least-error-wins", "valid"),
        ("last-best-alpha-wins", "valid"),
        ("logistic-classes-as-they-appear", "equivalent"),
    ],
)
def test_another_order_or_tie_break_is_legal(name, grade):
    grades = {grade_with(name, case) for case in good(*MISTAKES[name].only)}
    assert grades - {"exact", "close"} == {grade}


def test_shifted_intercepts_are_legal_only_when_multinomial():
    for case in good("logistic_regression"):
        is_free = case.request["fit_intercept"] and len(case.expected["classes"]) > 2
        for shift in (1, 1e30):
            answer = case.expected | {"intercept": [b + shift for b in case.expected["intercept"]]}
            is_kept = shift == 1 or np.ptp(case.expected["intercept"]) < 1e-5
            assert judge(case, answer).grade.at_least(Grade.VALID) == (is_free and is_kept)


@pytest.mark.parametrize("op", ["ridge_cv", "elastic_net_cv"])
def test_the_runner_up_is_wrong_unless_it_ties(op):
    grades = set()
    for case in (case for case in good(op)[::4] if 1 < len(candidates(case)) < 20):
        errors = [validation_error(case.request, one) for one in candidates(case)]
        assert validation_error(case.request, case.expected) == pytest.approx(min(errors))
        place = np.argsort(errors, kind="stable")[1]
        second = candidates(case)[place]
        answer = case.expected | to_wire(second | optimum(objective_of(case.request, second)))
        grade = judge(case, answer).grade
        assert (grade == "wrong") == (errors[place] > min(errors)), case.id
        grades.add(grade)
    assert {"wrong", "valid"} <= grades


def test_a_far_worse_choice_is_wrong_under_a_loose_tolerance_too():
    request = completed({"id": "a", "op": "elastic_net_cv", "cv": 2, "alphas": [0.1, 5]} | SIX)
    case = Case(request=request, expected=reference_answer(request))
    other = reference_answer(request | {"alphas": [5.1 - case.expected["alpha"]]})
    assert judge(case, other | {"alphas": [5, 0.1]}).grade == "wrong"


def test_where_a_solver_stops_passes_every_level_only_at_a_loose_tolerance():
    for tol, passes in ((1e-4, True), (1e-12, False)):
        request = completed({"id": "a", "op": "elastic_net", "tol": tol} | SIX)
        case = Case(request=request, expected=reference_answer(request))
        nearby = case.expected | {"intercept": case.expected["intercept"] + 1e-5}
        verdict = judge(case, nearby)
        assert (verdict.grade, verdict.accidental) == ("valid", passes)


@pytest.mark.parametrize(
    ("name", "case_id", "said"),
    [
        ("ridge-alpha-doubled", "ridge/six-rows/alpha-10", "the L2 penalty times 2."),
        ("loss-without-1-over-n", "elastic_net/six-rows/lasso", "the L1 penalty times 0.1667."),
        ("ridge-intercept-penalised", "ridge/six-rows/alpha-10", "do not sum to 0"),
        ("grid-stops-short", "elastic_net_cv/signed-13x2/lasso", "alphas[1] is"),
    ],
)
def test_explain_says_what_a_port_minimised(name, case_id, said):
    case = golden_cases("linear")[case_id]
    answer = FaultyReference([MISTAKES[name]]).answer(case.request)
    assert said in "\n".join(FAMILY.difference(case, answer))
    assert stage_of(case, answer) == MISTAKES[name].stage


@pytest.mark.skipif(Version(sklearn.__version__) < Version("1.8"), reason="it stops by other rules")
def test_the_descent_stops_where_scikit_learn_does_at_the_default_tolerance():
    for case in good("elastic_net"):
        if case.id.startswith("elastic_net/signed") and case.request["l1_ratio"]:
            fields = {k: v for k, v in arguments_of(case.request).items() if k not in TIGHT}
            data = fields.pop("samples"), fields.pop("y")
            ours, theirs = (m.ElasticNet(**fields).fit(*data) for m in (lodestar_ref, linear_model))
            assert ours.coef_ == pytest.approx(theirs.coef_, abs=1e-9)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("name", "options", "targets"),
    [
        ("Ridge", {"alpha": [0.5, 4]}, 2),
        ("Ridge", {}, 1),
        ("RidgeCV", {"store_cv_results": True}, 2),
        ("RidgeCV", {"store_cv_results": True, "alpha_per_target": True}, 2),
        ("RidgeCV", {"cv": 3}, None),
        ("Lasso", {"alpha": 0.02, "positive": True, **TIGHT}, 2),
        ("ElasticNet", {"alpha": 0.05, **TIGHT}, 1),
        ("LassoCV", {"alphas": [0.01, 0.1, 1], **TIGHT}, None),
        ("ElasticNetCV", {"alphas": [0.01, 0.1], "l1_ratio": [0.2, 0.9], "cv": 3, **TIGHT}, None),
        (
            "LogisticRegression",
            {"class_weight": "balanced", "solver": "newton-cg", "tol": 1e-10},
            None,
        ),
    ],
)
def test_an_estimator_is_scikit_learns_under_weights(name, options, targets):
    random = np.random.default_rng(0)
    samples, weights = random.integers(0, 5, (30, 4)), random.integers(1, 4, 30)
    y = random.integers(0, 3, (30, targets) if targets else 30)
    models = [getattr(module, name)(**options) for module in (lodestar_ref, linear_model)]
    ours, theirs = (model.fit(samples, y, sample_weight=weights) for model in models)
    for attribute in ("coef", "intercept", "alpha", "best_score", "cv_results", "mse_path"):
        if hasattr(theirs, f"{attribute}_"):
            both = (getattr(model, f"{attribute}_") for model in models)
            np.testing.assert_allclose(*both, atol=1e-7, strict=True, err_msg=attribute)
    np.testing.assert_allclose(ours.predict(samples), theirs.predict(samples), atol=1e-7)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", FAMILY.module("oracle").ESTIMATORS)
def test_an_estimator_passes_scikit_learns_checks(name):
    short = {"alphas": [0.01, 0.1]} if name.endswith("CV") else {}
    check_estimator(getattr(lodestar_ref, name)(**short))


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("Ridge", {"positive": True}, "positive"),
        ("Ridge", {"solver": "qr"}, "solver"),
        ("LogisticRegression", {"l1_ratio": 1}, "L1"),
        ("LogisticRegression", {"solver": "liblinear"}, "liblinear"),
        ("LogisticRegression", {"C": 2, "alpha": 2}, "not both"),
    ],
)
def test_what_is_left_out_is_refused(name, options, said):
    with pytest.raises(ValueError, match=said):
        getattr(lodestar_ref, name)(**options).fit(SIX["samples"], [0, 1] * 3)


@pytest.mark.parametrize(
    ("name", "shape", "options"),
    [
        ("elastic_net", (1500, 6), {"alpha": 0.05}),
        ("lasso_cv", (1500, 4), {"alphas": 4}),
        ("logistic_regression", (25_000, 8), {}),
        ("logistic_regression", (30, 40), {}),
    ],
)
def test_the_variants_for_large_input_reach_the_plain_optimum(name, shape, options):
    random = np.random.default_rng(0)
    samples = random.integers(0, 5, shape)
    samples[:, 1], samples[:, 2] = 7, 50 * samples[:, 2]
    y = (samples[:, 0] + random.integers(0, 5, len(samples))) // 3
    with compiling(False):
        fast = getattr(lodestar_ref, name)(samples, y, **options, **TIGHT)
    with plain_only():
        plain = getattr(lodestar_ref, name)(samples, y, **options, **TIGHT)
    np.testing.assert_allclose(fast.coef, plain.coef, atol=1e-8)
    np.testing.assert_allclose(fast.intercept, plain.intercept, atol=1e-7)


@pytest.mark.parametrize("shape", [(40, 10), (30, 400), (60, 300)])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("lasso", {"alpha": 0.3}),
        ("elastic_net", {"alpha": 0.05, "positive": True}),
        ("elastic_net", {"alpha": 50, "l1_ratio": 0}),
        ("lasso_cv", {"alphas": 3, "eps": 0.2, "cv": 2}),
        ("ridge_cv", {}),
    ],
)
def test_the_uncompiled_variants_give_the_plain_bits(name, options, shape):
    samples = np.random.default_rng(0).integers(0, 3, shape)
    samples[:, 1], samples[:, 2] = 7, samples[:, 0]
    y = samples[:, 0] - 2 * samples[:, -1] + np.arange(len(samples)) % 3
    with compiling(False):
        fast = getattr(lodestar_ref, name)(samples, y, **options)
    with plain_only():
        np.testing.assert_equal(fast, getattr(lodestar_ref, name)(samples, y, **options))


@pytest.mark.parametrize("options", [{"l1_ratio": 1.0}, {"l1_ratio": 0.5, "positive": True}])
def test_the_compiled_descent_takes_the_plain_steps_on_wide_data(options):
    random = np.random.default_rng(0)
    samples, y = random.normal(size=(20, 60)), random.normal(size=20)
    with compiling(True):
        fast = lodestar_ref.elastic_net(samples, y, alpha=0.05, **options)
    with plain_only():
        plain = lodestar_ref.elastic_net(samples, y, alpha=0.05, **options)
    assert fast.n_iter == plain.n_iter > 1
    np.testing.assert_allclose(fast.coef, plain.coef, rtol=0, atol=1e-12)
