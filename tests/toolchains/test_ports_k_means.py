"""R's kmeans through the real gate. Each failure must be one that its README explains."""

import pytest
from ports_support import results_of
from support import golden_cases

from conformance.runner.run import agrees
from conformance.standalone import scikit

pytestmark = pytest.mark.toolchain

UNREAD = ("too-few-centres", "extra-centre", "no-runs", "negative-tol")


def departure(case):
    if "error" in case.expected:
        return "unread option" if case.id.endswith(UNREAD) else None
    if case.request["n_clusters"] == 1:
        return "one cluster"
    return next(
        (cause for cause in ("empty", "within tol", "max_iter") if cause in case.note), None
    )


def test_it_is_wrong_only_for_a_known_cause():
    results = results_of("r-kmeans")
    answered = [
        (golden_cases("k-means")[one["id"]], one["grade"])
        for one in results
        if one["grade"] != "unsupported"
    ]
    usual = [(case, grade) for case, grade in answered if departure(case) is None]
    assert {grade for _, grade in usual} == {"exact", "close"}
    assert sum("Exact ties" in case.note for case, _ in usual) > 20
    assert not [case.id for case, grade in answered if grade in ("error", "undecided")]
    wrong = [case for case, grade in answered if grade == "wrong"]
    assert len({departure(case) for case in wrong}) == 5
    assert [case.id for case in wrong if not agrees(case, scikit.answer(case.request))] == []
