"""What `fixtures export --test` writes and keeps. tests/toolchains runs the tests themselves."""

import sys
import zipfile

import pytest
from support import run_check, run_cli

from conformance.cases.store import load_fixtures
from conformance.commands.fixtures import Framework
from conformance.fixtures.native_test import FRAMEWORKS, KNOWN_FAILURES
from conformance.protocol.verdicts import Grade
from conformance.results.baseline import write_baseline

# Its search for the nearest cluster starts from infinity, so it finds none that is infinitely far.
SEARCHES_FROM_INFINITY = """
import itertools, json, math, sys
from conformance.operations import reference_answer
for line in sys.stdin:
    request = json.loads(line)
    answer = reference_answer(request)
    rows = [[float(value) for value in row] for row in request["samples"]]
    if "error" in answer and all(math.isfinite(value) for row in rows for value in row):
        pairs = itertools.combinations(rows, 2)
        gaps = [sum((x - y) * (x - y) for x, y in zip(a, b)) for a, b in pairs]
        if math.inf in gaps:
            sys.exit("index -1 is out of range")
    print(json.dumps({"id": request["id"], **answer}), flush=True)
"""


def export(out, *options):
    return run_cli("fixtures", "export", "--suite", "smoke", "--out", out, *options)


def listed(folder):
    return (folder / KNOWN_FAILURES).read_text("utf-8").splitlines()[1:]


def test_the_command_offers_every_framework():
    assert set(Framework) == set(FRAMEWORKS)


def test_the_smoke_export_catches_an_index_error_on_overflowing_distances(tmp_path):
    export(tmp_path, "--test", "node")
    adapter = [sys.executable, "-c", SEARCHES_FROM_INFINITY]
    status, run, _ = run_check("--fixtures", tmp_path, "--no-diagnose", "--", *adapter)
    failures = [case for case in run["cases"] if case["grade"] != "exact"]
    assert status == 1
    assert all("overflowing" in case["id"] and case["grade"] == "error" for case in failures)
    assert {case["group"] for case in failures} >= {"ward", "complete", "average"}


def test_a_later_export_keeps_the_users_files_and_the_test(tmp_path):
    export(tmp_path, "--test", "go")
    for name in ("adapter.go", KNOWN_FAILURES):
        (tmp_path / name).write_text("mine", "utf-8")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    write_baseline(tmp_path / ".baseline", {})
    assert export(tmp_path, "--test", "go").returncode == 0
    assert "add --test go" in export(tmp_path).stderr
    assert export(tmp_path, "--test", "go", "--baseline", tmp_path / ".baseline").returncode == 2
    assert before == {path: path.read_bytes() for path in before}


def test_known_failures_are_the_baselines_exported_cases_that_miss_the_level(tmp_path):
    out, baseline = tmp_path / "out", tmp_path / "baseline.json"
    export(out, "--test", "node")
    close, tie, *_ = (case.id for case in load_fixtures(out).cases)
    grades = {close: Grade.CLOSE, tie: Grade.VALID, "not/exported": Grade.WRONG}
    write_baseline(baseline, {("core", case_id): grade for case_id, grade in grades.items()})
    done = export(out, "--test", "node", "--baseline", baseline)
    assert (listed(out), "2 of the baseline's 3" in done.stdout) == ([close, tie], True)
    assert '"relative":0,' in (out / "lodestar.test.mjs").read_text("utf-8")
    export(out, "--test", "node", "--baseline", baseline, "--level", "close")
    assert listed(out) == [tie]
    assert '"relative":1e-12,' in (out / "lodestar.test.mjs").read_text("utf-8")
    export(out, "--test", "node")
    assert listed(out) == [tie]


def test_an_archive_holds_the_test_and_says_what_it_cannot_judge(tmp_path):
    export(tmp_path / "a.zip", "--test", "cargo")
    archive = zipfile.ZipFile(tmp_path / "a.zip")
    assert {"main.rs", "adapter.rs", "protocol.rs", KNOWN_FAILURES} < set(archive.namelist())
    assert b"but not legal ties" in archive.read("README.md")


@pytest.mark.parametrize(
    "options", ["--level close", "--baseline b.json", "--test go --layout flat"]
)
def test_options_that_would_be_ignored_are_refused(options, tmp_path):
    assert export(tmp_path / "out", *options.split()).returncode == 2
    assert not (tmp_path / "out").exists()
