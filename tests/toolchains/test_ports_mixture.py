"""R's mclust through the real gate. Each failure must be one that its README explains."""

import numpy as np
import pytest
from ports_support import results_of
from support import golden_cases

from conformance.standalone import scikit

pytestmark = pytest.mark.toolchain


@pytest.fixture(scope="module")
def answers():
    results = results_of("r-mclust")
    assert {result["grade"] for result in results} == {"close", "wrong", "unsupported"}
    wrong = (result for result in results if result["grade"] == "wrong")
    return [(golden_cases("mixture")[r["id"]].request, r["evidence"]["answer"]) for r in wrong]


def test_its_fits_are_scikit_learns_without_reg_covar_and_in_as_many_rounds(answers):
    fits = [(request, answer) for request, answer in answers if "error" not in answer]
    assert len(fits) > len(answers) / 2
    for request, answer in fits:
        same = request | {"reg_covar": 0, "tol": 0, "max_iter": answer["n_iter"]}
        live = scikit.answer(same)
        for name in live.keys() - {"converged"}:
            np.testing.assert_allclose(answer[name], live[name], 1e-6, 1e-6, err_msg=request["id"])


def test_it_gives_up_only_for_known_causes_on_input_that_scikit_learn_fits(answers):
    refused = [(request, answer["error"]) for request, answer in answers if "error" in answer]
    assert not any("error" in scikit.answer(request) for request, _ in refused)
    assert {why for _, why in refused} == {
        "singular covariance",
        "sigma-squared falls below threshold",
        "mixing proportion fell below threshold",
        "tol is not less than 1",
    }
