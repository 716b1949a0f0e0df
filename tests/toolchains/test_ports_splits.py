"""scikit.js's splits through the real gate. Each failure must be one that its README explains."""

from math import ceil

import pytest
from ports_support import results_of

from conformance.standalone import scikit

pytestmark = pytest.mark.toolchain


@pytest.fixture(scope="module")
def cases():
    return results_of("scikitjs-splits")


def sizes_by_its_own_rules(request):
    """A default share of 0.1, both shares rounded up, and the rest tested. None if too many."""
    n = request["n_samples"]
    test, train = request.get("test_size", 0.1), request.get("train_size")
    n_test = test if test >= 1 else ceil(test * n)
    n_train = n - n_test if train is None else train if train >= 1 else ceil(train * n)
    return (n_train, n - n_train) if n_train + n_test <= n else None


def test_folds_are_exact_in_order_and_valid_when_shuffled(cases):
    folds = [c for c in cases if c["group"] == "k_fold" and "/refuse/" not in c["id"]]
    assert {c["grade"] for c in folds if c["id"].endswith("in-order")} == {"exact"}
    assert {c["grade"] for c in folds} == {"exact", "equivalent", "valid"}


def test_every_failure_is_real_and_has_a_known_cause(cases):
    assert not [case["id"] for case in cases if case["grade"] in ("error", "undecided")]
    wrong = [case for case in cases if case["grade"] == "wrong"]
    assert wrong
    for case in (case for case in wrong if "evidence" in case):
        request, expected, answer = map(case["evidence"].get, ("request", "expected", "answer"))
        live = scikit.answer(request)
        assert live == expected or ("error" in live and "error" in expected)
        if "seed" not in case["id"].partition("/refuse/")[2]:
            sizes = None if "error" in answer else (len(answer["train"]), len(answer["test"]))
            assert sizes == sizes_by_its_own_rules(request), case["id"]
            assert sizes != (len(expected.get("train", [])), len(expected.get("test", [])))
