"""The real command against adapters that misbehave."""

import json
import subprocess
import sys
import time

import psutil
import pytest
from support import CLI, golden_cases, misbehaving, run_check, run_cli

from conformance.operations import judge
from conformance.runner.lines import ReplyReader

SOME = ["--id", "*/line-5/*", "--no-diagnose"]
IDS = [case_id for case_id in golden_cases() if "/line-5/" in case_id]
VICTIM = IDS[11]


def not_exact(results):
    return {case["id"]: case for case in results["cases"] if case["grade"] != "exact"}


def survivors(folder):
    pids = [int(path.name.removeprefix("pid-")) for path in folder.glob("pid-*")]
    assert pids
    processes = [psutil.Process(pid) for pid in pids if psutil.pid_exists(pid)]
    _, alive = psutil.wait_procs([p for p in processes if p.status() != psutil.STATUS_ZOMBIE], 5)
    return [p for p in alive if p.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize("mode", ["plain", "buffered", "reversed", "noise", "linger"])
def test_harmless_habits_pass(mode):
    status, results, _ = run_check(*SOME, "--", *misbehaving(mode))
    assert (status, not_exact(results)) == (0, {})
    assert [case["id"] for case in results["cases"]] == IDS
    assert bool(results["notes"]) == (mode in ("noise", "linger"))


@pytest.mark.parametrize(
    ("mode", "reason"),
    [
        ("crash", "status 3"),
        ("buffered-crash", "status 3"),
        ("hang", "no reply within 2 s"),
        ("buffered-hang", "no reply within 2 s"),
        ("flood", "no reply within 2 s"),
        ("exit", "status 0"),
        ("skip", "without replying"),
        ("hollow", "holds no answer"),
        ("twice", "more than once"),
        ("unknown-id", "unknown id 'other'"),
        ("cut-off", "cut off"),
        ("no-line-end", "malformed"),
        ("bad-utf8", "malformed"),
    ],
)
def test_only_the_culprit_is_blamed(mode, reason):
    waits = ["--timeout", 2, "--startup-timeout", 1] if "within" in reason else []
    status, results, _ = run_check(*SOME, *waits, "--", *misbehaving(mode, VICTIM))
    blamed = not_exact(results)
    assert (status, list(blamed), len(results["cases"])) == (1, [VICTIM], len(IDS))
    assert blamed[VICTIM]["grade"] == "error"
    assert reason in blamed[VICTIM]["reason"]
    assert ("boom" in blamed[VICTIM].get("stderr", "")) == mode.endswith("crash")


@pytest.mark.parametrize("word", ["NaN", "nan", "-nan", "NA", "inf", "-Infinity", '"NaN"', "null"])
def test_a_nan_is_a_wrong_value_however_it_is_printed(word):
    [reply] = ReplyReader().feed(b'{"id": "NaN, x", "value": %s}\n' % word.encode())
    verdict = judge(golden_cases("scores")["rand_score/dense-25"], reply.fields)
    assert (reply.id, verdict.grade) == ("NaN, x", "wrong")
    assert "NaN" in verdict.reason or "Infinity" in verdict.reason


def test_a_nan_height_is_wrong_and_not_malformed():
    [result] = not_exact(run_check(*SOME, "--", *misbehaving("nan", VICTIM))[1]).values()
    assert (result["grade"], "NaN" in result["reason"]) == ("wrong", True)


@pytest.mark.parametrize("victim", [IDS[0], IDS[-1]])
@pytest.mark.parametrize("mode", ["crash", "buffered-crash"])
def test_a_crash_at_either_end(mode, victim):
    _, results, _ = run_check(*SOME, "--", *misbehaving(mode, victim))
    assert (list(not_exact(results)), results["not_run"]) == ([victim], [])


def test_a_crash_that_no_case_causes_alone_still_fails():
    status, results, _ = run_check(*SOME, "--linkage", "ward", "--", *misbehaving("third-crash"))
    assert status == 1
    assert all("started afresh" in case["reason"] for case in not_exact(results).values())


def test_one_crashing_linkage_does_not_cost_the_others():
    _, results, _ = run_check(*SOME, "--", *misbehaving("ward-crash"))
    assert list(not_exact(results)) == [case_id for case_id in IDS if case_id.startswith("ward")]
    assert results["not_run"] == []


def test_the_first_start_may_be_slow():
    assert run_check(*SOME, "--timeout", 1, "--", *misbehaving("slow-start"))[0] == 0


def test_slow_replies_held_until_the_end_are_not_a_hang():
    options = [
        "--id",
        "ward/line-5/*",
        "--id",
        "single/line-5/*",
        "--timeout",
        3,
        "--startup-timeout",
        0.1,
    ]
    assert run_check(*options, "--", *misbehaving("buffered-slow"))[0] == 0


@pytest.mark.parametrize("mode", ["dead", "deaf"])
def test_failing_on_everything_ends_early(mode):
    waits = ["--timeout", 0.5, "--startup-timeout", 0.1] if mode == "deaf" else []
    status, results, summary = run_check(*waits, "--", *misbehaving(mode))
    assert status == 2
    assert len(results["cases"]) < 10
    assert len(results["cases"]) + len(results["not_run"]) == len(golden_cases())
    assert summary.count("failed on every case") == 1


@pytest.mark.parametrize(("mode", "status"), [("descendant", 0), ("descendant-crash", 1)])
def test_no_descendant_is_left(tmp_path, mode, status):
    adapter = misbehaving(mode, VICTIM if status else "")
    assert run_check(*SOME, "--", *adapter, cwd=tmp_path)[0] == status
    assert survivors(tmp_path) == []


@pytest.mark.skipif(sys.platform == "win32", reason="signals cannot be sent to one process there")
@pytest.mark.parametrize("signal_number", [2, 15])
def test_an_interrupt_leaves_no_process(tmp_path, signal_number):
    command = [*CLI, "check", *SOME, "--", *misbehaving("descendant-hang", VICTIM)]
    # A test run in the background would hand on its indifference to Ctrl-C.
    with_ctrl_c = (
        "import os, signal, sys; signal.signal(2, print); os.execv(sys.argv[1], sys.argv[1:])"
    )
    harness = subprocess.Popen(
        [sys.executable, "-c", with_ctrl_c, *command], cwd=tmp_path, stderr=subprocess.PIPE
    )
    while harness.poll() is None and not list(tmp_path.glob("pid-*")):
        time.sleep(0.05)
    (tmp_path / f"pid-{psutil.Process(harness.pid).children()[0].pid}").touch()
    harness.send_signal(signal_number)
    assert b"Traceback" not in harness.communicate(timeout=30)[1]
    assert harness.returncode == 128 + signal_number
    assert survivors(tmp_path) == []


@pytest.mark.parametrize("command", [[], ["--", "no-such-adapter"]])
def test_an_adapter_that_cannot_start(command):
    done = run_cli("check", *command)
    assert done.returncode == 2
    assert "adapter" in done.stderr


@pytest.mark.parametrize("adapter", ["reference", "sklearn"])
def test_our_adapters_name_an_unknown_field_and_take_defaults(adapter):
    request = {"id": "a", "op": "agglomerative", "samples": [[0], [1], [5]]}
    lines = "\n".join(map(json.dumps, [request, request | {"affinity": "cosine"}]))
    plain, odd = map(json.loads, run_cli("adapter", adapter, input=lines).stdout.splitlines())
    assert plain["labels"] == [0, 0, 1]
    assert odd == {"id": "a", "unsupported": "agglomerative has no field 'affinity'"}
