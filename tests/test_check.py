"""The gate: levels, filters, baselines and output formats."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support import CLI, REFERENCE, golden_cases, misbehaving, run_check, run_cli

from conformance.operations import SUITES

SOME = ["--id", "*/line-5/*", "--no-diagnose"]
VICTIM = "complete/line-5/k5"
PLAIN = ["--", *misbehaving("plain")]


def ids(results):
    return [case["id"] for case in results["cases"]]


def test_the_reference_passes_every_default_suite():
    status, results, _ = run_check("--suite", "all", "--timeout", 300, "--", *REFERENCE)
    assert status == 0
    assert {case["suite"] for case in results["cases"]} == SUITES.keys() - {"large"}


def test_scikit_learn_passes_core(plain_arithmetic):
    status, results, summary = run_check("--", *CLI, "adapter", "sklearn")
    assert (status, ids(results)) == (0, list(golden_cases()))
    assert "PASS" in summary


def test_a_passing_run_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *CLI[1:], "check", *PLAIN],
        capture_output=True,
        text=True,
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "msgspec" in imported
    assert imported.isdisjoint({"sklearn", "pandas", "numba", "numpy", "scipy"})


@pytest.mark.parametrize(
    ("level", "status"), [("exact", 1), ("close", 1), ("equivalent", 0), ("valid", 0)]
)
def test_levels(level, status):
    assert run_check(*SOME, "--level", level, "--", *misbehaving("relabel", VICTIM))[0] == status


@pytest.mark.parametrize(
    "options",
    [
        ["--id", "nothing*"],
        ["--id", "ward/*", "--id", "wrad/*"],
        ["--linkage", "ward,wrad"],
        ["--linkage", ""],
        ["--suite", "core,cour"],
        ["--suite", "scores", "--linkage", "ward"],
        ["--suite", "core,scores", "--linkage", "ward"],
        ["--id", VICTIM, "--shard", "2/2"],
        ["--shard", "0/2"],
        ["--sklearn", "0.5"],
        ["--level", "wrong"],
        ["--timeout", "0"],
        ["--baseline", "missing.json"],
        ["--update-baseline"],
        ["--baseline", "b.json", "--update-baseline", "--json", "./b.json"],
        ["--json", "-", "--junit", "-"],
        ["--fixtures", "missing"],
    ],
)
def test_what_cannot_be_judged_never_passes(options, tmp_path):
    done = run_cli("check", *options, *PLAIN, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")


def test_unsupported_never_passes_even_with_a_baseline(tmp_path):
    assert run_check(*SOME, "--level", "valid", "--", *misbehaving("unsupported", VICTIM))[0] == 1
    update = ["--baseline", tmp_path / "b.json", "--update-baseline"]
    assert run_check(*SOME, *update, "--", *misbehaving("all-unsupported"))[0] == 1
    assert not (tmp_path / "b.json").exists()


def test_a_tree_only_port_must_opt_out_of_labels():
    status, _, summary = run_check(*SOME, "--level", "valid", "--", *misbehaving("tree-only"))
    assert status == 1
    assert "--no-labels" in summary
    status, results, summary = run_check("--no-labels", "--", *misbehaving("tree-only"))
    assert (status, results["labels_checked"]) == (0, False)
    assert "labels were not checked" in summary
    assert "ward/refuse/nan-first" in ids(results)
    assert "ward/refuse/zero-clusters" not in ids(results)


def test_shards_split_the_selection():
    shards = [ids(run_check(*SOME, "--shard", f"{i}/3", *PLAIN)[1]) for i in (1, 2, 3)]
    assert sorted(case_id for shard in shards for case_id in shard) == sorted(
        ids(run_check(*SOME, *PLAIN)[1])
    )


def test_fail_fast_shows_the_rest_as_not_run():
    status, results, _ = run_check(*SOME, "--fail-fast", "--", *misbehaving("corrupt", VICTIM))
    assert (status, ids(results)[-1]) == (1, VICTIM)
    assert results["not_run"]


def test_an_older_version_is_gated_against_its_own_answers():
    _, results, _ = run_check(*SOME, "--sklearn", "0.22", *PLAIN)
    assert {case["group"] for case in results["cases"] if case["grade"] != "exact"} == {"single"}
    assert run_check(*SOME, "--sklearn", "1.2.2", *PLAIN)[0] == 0


def test_a_baseline_excuses_only_what_it_lists(tmp_path):
    path = tmp_path / "baseline.json"

    def gate(mode, victim, *options):
        status, _, summary = run_check(
            *SOME, "--baseline", path, *options, "--", *misbehaving(mode, victim)
        )
        return status, summary

    assert gate("relabel", VICTIM, "--update-baseline")[0] == 0
    assert json.loads(path.read_text())["known_failures"] == {
        "core": {"equivalent": {"complete/line-5/": ["k5"]}}
    }
    assert gate("relabel", VICTIM)[0] == 0
    assert gate("corrupt", VICTIM)[0] == 1
    assert gate("relabel", "ward/line-5/k5")[0] == 1

    status, summary = gate("plain", "")
    assert status == 0
    assert f"1 case better than the baseline: {VICTIM}" in summary

    assert gate("plain", "", "--linkage", "ward", "--update-baseline")[0] == 0
    assert "k5" in path.read_text(), "an update keeps the entries of cases that it did not run"

    path.write_text(path.read_text().replace("k5", "k55"))
    assert "1 case stale in the baseline" in gate("plain", "")[1]
    gate("plain", "", "--update-baseline")
    assert json.loads(path.read_text())["known_failures"] == {}


@pytest.mark.parametrize(("content", "message"), [("{", "damaged"), ('{"format": 2}', "upgrade")])
def test_an_unreadable_baseline_is_named_and_kept(tmp_path, content, message):
    (tmp_path / "b.json").write_text(content)
    done = run_cli("check", "--baseline", "b.json", "--update-baseline", *PLAIN, cwd=tmp_path)
    assert (done.returncode, (tmp_path / "b.json").read_text()) == (2, content)
    assert "b.json" in done.stderr
    assert message in done.stderr


@pytest.mark.parametrize(("mode", "tag"), [("crash", "error"), ("unsupported", "failure")])
def test_adapter_text_stays_text_in_every_output(tmp_path, mode, tag):
    outputs = ["--junit", "out/junit.xml", "--markdown", "out/summary.md"]
    done = run_cli("check", *SOME, *outputs, "--", *misbehaving(mode, VICTIM), cwd=tmp_path)
    assert "\\x1b[31m" in done.stdout
    assert f"lodestar-ref explain {VICTIM} -- " in done.stdout

    root = ElementTree.parse(tmp_path / "out/junit.xml").getroot()
    assert [case.get("name") for case in root.iter("testcase") if len(case)] == [VICTIM]
    assert root.get(f"{tag}s") == "1"
    assert int(root.get("tests")) == len(list(root.iter("testcase")))
    assert "</testcase><script>" in next(root.iter(tag)).text

    prose = (tmp_path / "out/summary.md").read_text(encoding="utf-8").split("```")[::2]
    assert "<script>" not in "".join(prose)


def test_two_runs_give_the_same_results():
    first, second = (run_check(*SOME[:2], "--", *misbehaving("relabel", VICTIM)) for _ in range(2))
    del first[1]["started"], second[1]["started"]
    assert first == second


@pytest.mark.parametrize("implementation", ["reference", "sklearn"])
def test_the_shipped_adapters_survive_bad_requests(implementation):
    lines = ["nonsense", "", '{"id": "a", "op": "optics"}', '{"id": "b", "op": "agglomerative"}']
    lines.append(json.dumps(golden_cases()[VICTIM].request))
    done = run_cli("adapter", implementation, input="\n".join(lines))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [list(reply)[1] for reply in replies] == ["error", "unsupported", "error", "children"]


def test_a_command_quoted_as_one_word_is_told_so():
    done = run_cli("check", *SOME, "--", "node adapter.mjs")
    assert (done.returncode, "give its words apart" in done.stderr) == (2, True)


def test_arguments_are_not_expanded_on_windows(tmp_path):
    (tmp_path / "ward/line-5").mkdir(parents=True)
    (tmp_path / "ward/line-5/k1").touch()
    as_on_windows = """
import os, types, typer.core
from conformance.commands import main
typer.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
main()
"""
    command = [sys.executable, "-c", as_on_windows, "check", "--id", "ward/line-5/*", *PLAIN]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "PASS: 7 of 7" in done.stdout, done.stderr
