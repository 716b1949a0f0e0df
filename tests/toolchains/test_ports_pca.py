"""ml-pca through the real gate. Each failure must be one that its README explains."""

import pytest
from ports_support import results_of
from support import golden_cases

from conformance.operations import judge
from conformance.standalone import scikit

pytestmark = pytest.mark.toolchain


def cause(case, answer):
    if "error" in case.expected:
        return case.id.removeprefix("pca/refuse/")
    if case.request.get("n_components") == 0:
        return "no components"
    roots = [0 if value is None else value for value in answer["singular_values"]]
    mended = judge(case, answer | {"singular_values": roots}).grade.at_least("equivalent")
    return "negative variance" if mended else case.id


def test_every_failure_is_real_and_has_a_known_cause():
    results, causes = results_of("ml-pca"), set()
    assert {r["grade"] for r in results} == {"exact", "close", "equivalent", "wrong", "unsupported"}
    for result in (result for result in results if result["grade"] == "wrong"):
        case, answer = golden_cases("pca")[result["id"]], result["evidence"]["answer"]
        assert judge(case.expecting(scikit.answer(case.request)), answer).grade == "wrong"
        causes.add(cause(case, answer))
    assert causes == {"negative variance", "no components", "nan", "infinity", "negative-infinity"}
