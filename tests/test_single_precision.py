"""A right port in float32 passes, and a wrong one still does not."""

import sys

import pytest
from support import ROOT, golden_cases, run_check

from conformance.cases.single import INPUT, MARGINS, RANGE, in_single_precision
from conformance.operations import FAMILIES, FAMILY_OF_SUITE, judge, reference_answer
from conformance.protocol.case import Case

IN_FLOAT32 = ["--", sys.executable, ROOT / "tests/adapters/sklearn_in_float32.py"]


def test_scikit_learn_in_float32_passes_only_as_single_precision():
    options = ["--suite", "all", "--smoke", "--exclude", "refusals", "--no-diagnose"]
    status, results, summary = run_check(*options, "--precision", "single", *IN_FLOAT32)
    assert (status, results["precision"]) == (0, "single"), summary
    assert {FAMILY_OF_SUITE[case["suite"]] for case in results["cases"]} == set(FAMILIES)
    assert {RANGE, INPUT, MARGINS} <= {one["reason"] for one in results["excluded"]}
    assert "in single precision" in summary
    assert len(summary.split("\n\n")[0].splitlines()) < 25  # A row a suite, and not an operation.
    assert (
        run_check("--suite", "pca", "--smoke", "--level", "valid", "--no-diagnose", *IN_FLOAT32)[0]
        == 1
    )


def line_of(*values, **cut):
    samples = [[value] for value in values]
    request = {"id": "a", "op": "agglomerative", "samples": samples, "metric": "euclidean"}
    request |= {"linkage": "complete", **(cut or {"n_clusters": 2})}
    return Case(request=request, expected=reference_answer(request))


@pytest.mark.parametrize(
    ("case", "reasons"),
    [
        (line_of(0, 1, 3), []),
        (line_of(0.1, 0.25, 0.7), []),
        (line_of(0, 1e20, 3e20), [RANGE]),
        (line_of(0, 1e-20, 3), [RANGE]),
        (line_of(0, 2**24, 2**24 + 1), [INPUT]),
        (line_of(1e5 + 0.1, 1e5 + 0.3, 1e5 + 0.8), [MARGINS]),
    ],
)
def test_what_float32_cannot_hold_is_left_out_with_its_reason(case, reasons):
    kept, left_out = in_single_precision([case])
    assert ([one.reason for one, _ in left_out], len(kept)) == (reasons, 1 - len(reasons))


def test_a_tie_that_float32_holds_exactly_must_still_be_broken_as_scikit_learn_does():
    other = {"children": [[1, 2], [0, 3]], "labels": [1, 0, 0], "n_clusters": 2}
    for values, excused in (((0, 1, 2), False), ((0.1, 0.2, 0.3 + 1e-9), True)):
        (case,), _ = in_single_precision([line_of(*values)])
        verdict = judge(case, case.expected | other)
        assert (verdict.grade, verdict.accidental) == ("valid", excused)


def test_an_error_of_a_thousandth_is_still_wrong():
    (case,), _ = in_single_precision([golden_cases()["ward/line-5/k5"]])
    for factor, grade in ((1 + 1e-6, "close"), (1 + 1e-3, "wrong")):
        heights = [height * factor for height in case.expected["distances"]]
        assert judge(case, case.expected | {"distances": heights}).grade == grade
