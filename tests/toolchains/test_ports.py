"""The real ports through the real gate. Each failure must be one that docs/ports.md explains."""

import json
from collections import Counter
from functools import cache

import pytest
from support import ROOT, run_cli

from ports import measure
from ports.manifest import load_ports

pytestmark = pytest.mark.toolchain

PORTS = load_ports()
LIBRARIES = ["scipy", "fastcluster", "r-hclust", "ml-hclust"]


@cache
def built(name):
    PORTS[name].set_up()
    return PORTS[name]


@cache
def checked(name):
    arguments = built(name).check_arguments("--no-diagnose", "--json", "-", suites=["core"])
    done = run_cli(*arguments, cwd=ROOT)
    run = json.loads(done.stdout)
    assert not run["not_run"] and not run["notes"]
    return done.returncode, run["cases"]


def good_input(name):
    return [case for case in checked(name)[1] if "/refuse/" not in case["id"]]


def known_cause(case):
    request, answer = case["evidence"]["request"], case["evidence"]["answer"]
    if "not sorted" in answer.get("error", ""):
        return "unsorted heights"
    if -1 in answer["labels"] and 0 in answer["distances"]:
        return "lost samples"
    if request.get("distance_threshold") in answer["distances"]:
        return "merge at the threshold"
    return case["id"]


@pytest.mark.parametrize("suite", PORTS["csharp"].suites)
def test_the_csharp_port_is_exact(suite):
    done = run_cli(*built("csharp").check_arguments("--level", "exact", suites=[suite]), cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_library_answers_all_of_core_and_is_not_exact(name):
    status, cases = checked(name)
    assert status == 1
    unanswered = [case for case in cases if case["grade"] in ("error", "unsupported")]
    # R's hclust takes 1e300 for infinity, and its ward works on squares.
    assert bool(unanswered) == (name == "r-hclust")
    assert all(1e150 in case["evidence"]["answer"]["distances"] for case in unanswered)


@pytest.mark.parametrize(
    ("name", "causes"),
    [
        ("scipy", set()),
        ("fastcluster", set()),
        ("r-hclust", {"merge at the threshold", "unsorted heights"}),
        ("ml-hclust", {"merge at the threshold", "lost samples"}),
    ],
)
def test_good_input_is_wrong_only_for_a_known_cause(name, causes):
    assert {known_cause(case) for case in good_input(name) if case["grade"] == "wrong"} == causes


@pytest.mark.usefixtures("plain_arithmetic")
@pytest.mark.parametrize(
    ("name", "linkages"),
    [
        ("scipy", {"ward", "complete", "average"}),
        ("fastcluster", {"complete"}),
        ("r-hclust", set()),
        ("ml-hclust", set()),
    ],
)
def test_core_and_fresh_data_agree_on_which_linkages_are_faithful(name, linkages, monkeypatch):
    monkeypatch.chdir(ROOT)
    fresh = measure.judge_trees(built(name), measure.tied_cases())
    assert {result.grade for result in fresh} <= {"exact", "close", "equivalent", "valid"}
    identical = Counter(result.group for result in fresh if result.checks.children)
    assert {group for group, count in identical.items() if count == measure.DATASETS} == linkages
    departing = {c["group"] for c in good_input(name) if not c.get("checks", {}).get("children")}
    assert set(measure.LINKAGES) - departing == linkages
