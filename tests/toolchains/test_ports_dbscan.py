"""Two real DBSCANs through the gate. Each failure must be one that the port's README explains."""

import pytest
from support import ROOT, golden_cases, run_check

from conformance.standalone import scikit
from ports.manifest import load_ports

pytestmark = pytest.mark.toolchain


def grades_on_good_input(name):
    arguments = load_ports()[name].check_arguments("--no-diagnose")[1:]
    status, run, _ = run_check(*arguments, cwd=ROOT)
    assert status == 1 and not run["not_run"]
    grades = {case["id"]: case["grade"] for case in run["cases"] if "/refuse/" not in case["id"]}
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
