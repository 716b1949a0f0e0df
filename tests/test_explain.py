"""`explain`, through the real command."""

import json

import pytest
from support import REFERENCE, golden_cases, misbehaving, mistaken, run_cli

from conformance.operations import reference_answer
from conformance.operations.agglomerative.cases.cuts import clustering_request
from conformance.operations.agglomerative.explaining.first_departure import nearest_pairs
from conformance.operations.agglomerative.tolerance import height_tolerance


@pytest.fixture
def explain(tmp_path):
    def run(samples, linkage, name, **more):
        request = clustering_request("mine", samples, linkage, **{"n_clusters": 2} | more)
        path = tmp_path / "mine.json"
        path.write_text(json.dumps({"request": request, "expected": reference_answer(request)}))
        done = run_cli("explain", "mine", "--fixtures", path, "--", *mistaken(name))
        assert done.returncode == 1
        return done.stdout

    return run


def test_without_an_adapter_it_traces_the_reference():
    text = run_cli("explain", "ward/line-5/k5").stdout
    assert "merge 0: slots 0 and 1 into slot 1" in text
    assert "split 5: push 0, replace the top with 1: [4, 2, 3, 1, 0]" in text


@pytest.mark.parametrize("suite", ["metrics", "graph", "scores", "scaling"])
def test_every_suite_can_be_explained(suite):
    case_id = next(iter(golden_cases(suite)))
    assert "Expected:" in run_cli("explain", case_id).stdout
    done = run_cli("explain", case_id, "--", *REFERENCE)
    assert (done.returncode, "Grade: " in done.stdout) == (0, True)


def test_a_true_tie(explain):
    text = explain([[1], [0], [2]], "complete", "chain-tie-to-highest-slot")
    assert "The first merge that departs is row 0. Nearest there, 2 pairs" in text
    assert "[0, 1]  {0} + {1}  1  <- the reference" in text
    assert "[0, 2]  {0} + {2}  1  <- the port" in text
    assert "slots 1, 2 tie, and the lowest slot wins" in text
    assert "0 ulps apart" in text
    assert "true tie in exact arithmetic, so a rule decides" in text


def test_a_tie_made_by_rounding(explain):
    text = explain([[0, 0], [90000000, 1], [-90000000, 0]], "single", "squares-compared")
    assert "made by rounding: in exact arithmetic the port's pair is nearer" in text


def test_a_true_tie_broken_by_rounding(explain):
    text = explain(
        [[0, 0, 0], [0.1, 0.2, 0.5], [-0.5, -0.2, -0.1]], "complete", "distance-summed-backwards"
    )
    assert "1 ulp apart" in text
    assert "true tie in exact arithmetic, and rounding breaks it" in text


def test_a_merge_that_is_no_tie(explain):
    text = explain([[0], [2], [5], [9]], "complete", "complete-takes-minimum")
    assert "not one of the nearest pairs" in text
    assert "This is no tie" in text


def test_a_tie_under_a_graph(explain):
    chain = [[0, 1], [1, 2], [2, 3]]
    text = explain([[0], [1], [2], [3]], "average", "graph-ties-by-node", connectivity=chain)
    assert "a heap ordered by weight alone" in text
    assert "true tie" in text


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("labels-by-first-appearance", "split 8: push 4, replace the top with 7: [7, 4]"),
        ("pairs-reversed", "row 0 is written [1, 0]"),
        ("heights-printed-to-15-digits", "ulps apart"),
    ],
)
def test_other_departures(explain, name, wanted):
    assert wanted in explain([[0], [1], [5], [6], [20]], "ward", name, n_clusters=3)


def test_a_crash_shows_its_standard_error():
    done = run_cli("explain", "ward/line-5/k5", "--", *misbehaving("dead"))
    assert (done.returncode, "| boom" in done.stdout) == (1, True)


def test_an_unknown_case():
    done = run_cli("explain", "ward/nothing")
    assert (done.returncode, "there is no case" in done.stderr) == (2, True)


def test_pairs_are_listed_where_every_bridge_is_within_the_tolerance():
    case = golden_cases("graph")["single/graph/two-parts/uneven-6x1-times-2e-60/k6"]
    last = nearest_pairs(case.request, case.expected["children"][:-2], height_tolerance(case))
    assert sorted(case.expected["children"][-2]) in [[pair.left, pair.right] for pair in last]


def test_a_mistyped_id_is_shown_real_ones():
    assert "dbscan/one-sample/core" in run_cli("explain", "dbscan/one-sampel/core").stderr


@pytest.mark.parametrize(
    ("name", "finding"),
    [
        ("shuffled-fold-not-sorted", "fold 0: the expected samples, but 2 is listed before 0"),
        ("shuffle-ignored", "fold 0: size 2, as expected, but it has sample 1 in place of 2"),
    ],
)
def test_a_fold_is_shown_its_first_departure(name, finding):
    done = run_cli("explain", "k_fold/5-in-3/seed-0", "--no-diagnose", "--", *mistaken(name))
    assert finding in done.stdout
