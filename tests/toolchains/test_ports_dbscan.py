"""Two real DBSCANs through the gate. Each failure must be one that the port's README explains."""

import pytest
from ports_support import results_of
from support import golden_cases

from conformance.standalone import scikit

pytestmark = pytest.mark.toolchain


def grades_on_good_input(name):
    grades = {c["id"]: c["grade"] for c in results_of(name) if "/refuse/" not in c["id"]}
    wrong = {case_id for case_id, grade in grades.items() if grade == "wrong"}
    for case in map(golden_cases("dbscan").get, wrong):
        assert scikit.answer(case.request) == case.expected
    return set(grades.values()), wrong


def test_the_pypi_package_takes_other_legal_choices_and_misses_some_neighbours():
    grades, wrong = grades_on_good_input("pypi-dbscan")
    assert grades == {"exact", "equivalent", "valid", "wrong", "unsupported"}
    assert wrong == {"dbscan/line-35x3/euclidean", "dbscan/alphabet-30x17/euclidean"}


def test_the_r_package_departs_only_on_matrices_that_are_no_distances():
    grades, wrong = grades_on_good_input("r-dbscan")
    assert grades == {"exact", "wrong"}
    assert {case_id.split("-")[0] for case_id in wrong} == {"dbscan/asymmetric", "dbscan/diagonal"}
