"""`fuzz`, through the real command."""

import json
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster
from support import REFERENCE, misbehaving, mistaken, run_check, run_cli

from conformance.fuzz.fresh import ENLARGED_EVERY, fresh_batch
from conformance.mistakes.catalogue import CATALOGUE
from conformance.mistakes.replay import FaultyReference
from conformance.operations import reference_answer

TIE_MISTAKE = "chain-tie-to-highest-slot"


def fuzz(folder, *args):
    done = run_cli("fuzz", "--json", "-", *args, cwd=folder)
    return done.returncode, json.loads(done.stdout or "null")


def test_the_reference_passes(tmp_path):
    status, findings = fuzz(tmp_path, "--cases", 300, "--", *REFERENCE)
    assert (status, findings["grades"], findings["failures"]) == (0, {"exact": 300}, [])
    assert list(tmp_path.iterdir()) == []


def test_a_time_limit_ends_the_run(tmp_path):
    status, findings = fuzz(tmp_path, "--seconds", 0.5, "--workers", 1, "--", *REFERENCE)
    assert (status, findings["cases"] > 0) == (0, True)


@pytest.mark.parametrize(
    "name", [TIE_MISTAKE, "merged-into-lower-slot", "greedy-search", "merge-made-at-threshold"]
)
def test_failures_are_minimal_and_replay(tmp_path, name):
    status, findings = fuzz(tmp_path, "--cases", 500, "--seed", 3, "--", *mistaken(name))
    assert status == 1
    port = FaultyReference([mistake for mistake in CATALOGUE if mistake.name == name])
    assert findings["failures"]
    for request in (failure["request"] for failure in findings["failures"]):
        rows = request["samples"]
        assert len(rows) <= 6
        assert port.answer(request) != reference_answer(request)
        for i in range(len(rows)):
            smaller = request | {"samples": rows[:i] + rows[i + 1 :]}
            assert port.answer(smaller) == reference_answer(smaller)

    saved = ["--fixtures", tmp_path / "lodestar-findings", "--no-diagnose", "--"]
    status, results, _ = run_check(*saved, *mistaken(name))
    assert (status, len(results["cases"])) == (1, len(findings["failures"]))
    assert "exact" not in {case["grade"] for case in results["cases"]}
    assert run_check(*saved, *REFERENCE)[0] == 0
    assert "the reference of lodestar-ref" in next(saved[1].iterdir()).read_text()


def test_a_suite_and_a_metric_choose_the_cases(tmp_path):
    options = "--suite", "dbscan", "--metric", "manhattan", "--cases", 100, "--workers", 1
    status, findings = fuzz(tmp_path, *options, "--", *mistaken("growth-stops-at-seed"))
    asked = {(one["request"]["op"], one["request"]["metric"]) for one in findings["failures"]}
    assert (status, asked) == (1, {("dbscan", "manhattan")})


def test_now_and_then_a_case_is_past_a_thousand_samples():
    assert max(case.size for case in fresh_batch(0, 0)) < 1000
    case = fresh_batch(0, ENLARGED_EVERY - 1)[0]
    assert (case.size > 1000, len(case.expected["labels"])) == (True, case.size)


def test_a_legal_tie_break_passes_at_valid(tmp_path):
    status, findings = fuzz(
        tmp_path, "--cases", 1000, "--level", "valid", "--", *mistaken("greedy-search")
    )
    assert (status, findings["grades"]["valid"] > 0) == (0, True)


def test_findings_owe_nothing_to_the_workers(tmp_path):
    options = ["--cases", 1100, "--seed", 7, "--linkage", "complete", "--", *mistaken(TIE_MISTAKE)]
    alone = fuzz(tmp_path, "--workers", 1, *options)
    assert alone[1]["failures"]
    assert fuzz(tmp_path, "--workers", 2, *options) == alone
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert fuzz(tmp_path, "--scheduler", cluster.scheduler_address, *options) == alone


def test_a_crash_is_shrunk_even_if_the_adapter_never_flushes(tmp_path):
    size = fresh_batch(0, 0, filters={"linkage": ["ward"]})[0].size
    script = f"""
import json, sys
from conformance.operations import reference_answer
requests = list(map(json.loads, sys.stdin))
assert all(len(request["samples"]) != {size} for request in requests)
for request in requests:
    print(json.dumps({{"id": request["id"], **reference_answer(request)}}))
"""
    status, findings = fuzz(
        tmp_path,
        "--cases",
        12,
        "--seed",
        0,
        "--linkage",
        "ward",
        "--",
        sys.executable,
        "-c",
        script,
    )
    (failure,) = findings["failures"]
    assert (status, failure["grade"], failure["request"]["samples"]) == (1, "error", [[0]] * size)


@pytest.mark.parametrize(
    "args",
    [
        ["--", *misbehaving("dead")],
        ["--", "no-such-adapter"],
        [],
        ["--linkage", "x", "--", *REFERENCE],
    ],
)
def test_judging_nothing_never_passes(tmp_path, args):
    assert fuzz(tmp_path, *args)[0] == 2


@pytest.mark.parametrize(("threads", "options"), [(1, []), (2, ["--workers", 1])])
def test_adapters_run_on_the_cluster_and_no_more_at_once_than_asked(threads, options, tmp_path):
    script = f"""
import filelock, pathlib
from conformance.operations import reference_answer
from conformance.runner.serve import serve
with filelock.FileLock({str(tmp_path / "one-at-a-time")!r}, timeout=0):
    assert pathlib.Path.cwd() == pathlib.Path({str(Path.cwd())!r}), "run by the client"
    serve(reference_answer)
"""
    with LocalCluster(
        n_workers=1, threads_per_worker=threads, processes=False, protocol="tcp",
        host="127.0.0.1", dashboard_address=None,
    ) as cluster:  # fmt: skip
        where = ["--scheduler", cluster.scheduler_address, *options]
        status, findings = fuzz(
            tmp_path, "--cases", 1100, *where, "--", sys.executable, "-c", script
        )
    assert (status, findings["grades"]) == (0, {"exact": 1100})
