"""lodestar.toml, exclusions, and the advice of a failing gate."""

import json
import re
import shlex
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import REFERENCE, golden_cases, misbehaving, mistaken, run_check, run_cli

from conformance.cases.patterns import matches
from conformance.cases.store import load_fixtures
from conformance.config import Config, Exclude, read_config, render_config
from conformance.operations import reference_answer
from conformance.testing import assert_conforms

SOME = ["*/line-5/*", "*/refuse/nan-first"]
VICTIM = "complete/line-5/k5"
NO_REFUSALS = Exclude(cases=["refusals"], reason="It trusts its input.")


def claim(folder, command=None, **keys):
    folder.mkdir(exist_ok=True)
    config = Config(command=command or misbehaving("plain"), **{"ids": SOME} | keys)
    (folder / "lodestar.toml").write_text(render_config(config), encoding="utf-8")
    return folder / "lodestar.toml"


def check(folder, *options):
    return run_check("--no-diagnose", *options, cwd=folder)


def excluded_ids(results):
    return {case["id"] for one in results["excluded"] for case in one["cases"]}


def test_the_adapter_and_the_paths_are_relative_to_the_file(tmp_path):
    file = claim(tmp_path / "port", ["{python}", "adapter.py"], name="mine", baseline="known.json")
    script = f"import subprocess; subprocess.run({misbehaving('corrupt', VICTIM)!r})"
    (file.parent / "adapter.py").write_text(script, encoding="utf-8")
    assert check(tmp_path, "--config", file, "--update-baseline")[0] == 0
    status, results, summary = check(file.parent)
    assert (status, results["name"]) == (0, "mine")
    assert "read lodestar.toml" in summary and "1 are known failures" in summary
    for name in ("adapter.py", "lodestar.toml", "known.json"):
        assert run_cli("check", "--config", file, "--junit", file.parent / name).returncode == 2


def test_a_file_that_happens_to_be_there_weakens_no_command_line(tmp_path):
    claim(tmp_path, level="valid")
    port = ["--", *misbehaving("relabel", VICTIM)]
    status, _, summary = check(tmp_path, "--id", VICTIM, *port)
    assert (status, "lodestar.toml was not read" in summary) == (1, True)
    assert check(tmp_path, "--config", "lodestar.toml", *port)[0] == 0


@pytest.mark.parametrize(
    ("levels", "options", "status"),
    [
        ({"complete": "equivalent"}, [], 0),
        ({"ward": "equivalent"}, [], 1),
        ({"core": "valid"}, [], 0),
        ({"core": "valid", "complete": "close"}, [], 1),
        ({"core/complete": "valid", "complete": "close"}, [], 0),
        ({"complete": "equivalent"}, ["--level", "exact"], 1),
        ({"compleat": "valid"}, [], 2),
    ],
)
def test_the_most_particular_level_holds_unless_an_option_overrides(
    levels, options, status, tmp_path
):
    claim(tmp_path, misbehaving("relabel", VICTIM), levels=levels)
    assert check(tmp_path, *options)[0] == status


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('levle = "valid"', "levle"),
        ('level = "wrong"', "level"),
        ('suites = "core"', "suites"),
        ("level = ", "line 2"),
        ('[[exclude]]\ncases = ["refusals"]', "reason"),
        ('[[exclude]]\ncases = ["refusals"]\nreason = " "', "reason"),
        ('[[exclude]]\ncases = ["refusals", "metric=cosign"]\nreason = "r"', "cosign"),
        ('[[exclude]]\ncases = ["*"]\nreason = "r"', "every selected case is excluded"),
        ('metrics = ["cosine"]', "cosine"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(text, named, tmp_path):
    (tmp_path / "lodestar.toml").write_bytes(f'\ufeffcommand = ["x"]\r\n{text}\r\n'.encode())
    done = run_cli("check", cwd=tmp_path)
    assert (done.returncode, named in done.stderr) == (2, True), done.stderr


TEXT = st.text(st.characters(exclude_categories=["Cs"]), min_size=1).map("x{}".format)


@given(TEXT, st.lists(TEXT, min_size=1, max_size=30))
def test_what_is_rendered_reads_back(tmp_path, text, words):
    exclude = [Exclude(cases=words, reason=text)]
    config = Config(name=text, command=words, timeout=1e-7, levels={text: "valid"}, exclude=exclude)
    (tmp_path / "file").write_bytes(render_config(config).encode())
    assert read_config(tmp_path / "file") == config


@pytest.mark.parametrize(
    ("pattern", "holds"),
    [
        ("complete/*", True),
        ("linkage=complete n_clusters=5", True),
        ("linkage=complete n_clusters=4", False),
        ("samples=list-5x1 suite=core", True),
        ("distance_threshold=*", False),
        ("distance_threshold!=* linkage!=ward", True),
        ("refusals", False),
        (" ", False),
    ],
)
def test_patterns(pattern, holds):
    assert matches(golden_cases()[VICTIM], pattern) == holds


def test_options_choose_other_cases_than_the_files(tmp_path):
    claim(tmp_path, REFERENCE, ids=[], exclude=[Exclude(cases=["linkage=ward"], reason="r")])
    options = ["--suite", "neighbors", "--smoke", "--metric", "manhattan"]
    status, results, _ = check(tmp_path, *options)
    metrics = {golden_cases("neighbors")[c["id"]].request["metric"] for c in results["cases"]}
    assert (status, metrics) == (0, {"manhattan"})
    assert check(tmp_path, *options, "--exclude", "linkage=ward")[0] == 2


def test_what_is_excluded_is_counted_everywhere(tmp_path):
    claim(tmp_path, exclude=[NO_REFUSALS])
    outputs = ["--json", "run.json", "--junit", "run.xml", "--markdown", "run.md"]
    done = run_cli("check", "--exclude", VICTIM, *outputs, cwd=tmp_path)
    refusals = {f"{one}/refuse/nan-first" for one in ("ward", "complete", "average", "single")}
    assert excluded_ids(json.loads((tmp_path / "run.json").read_bytes())) == {VICTIM, *refusals}
    for text in (done.stdout, (tmp_path / "run.md").read_text(encoding="utf-8")):
        assert "5 are excluded" in text and "It trusts its input" in text
    skipped = [
        one.get("message") for one in ElementTree.parse(tmp_path / "run.xml").iter("skipped")
    ]
    assert (len(skipped), skipped.count("excluded: It trusts its input.")) == (5, 4)
    assert run_cli("report", "run.json", "--out", "report", cwd=tmp_path).returncode == 0
    assert "5 excluded" in (tmp_path / "report/badge.svg").read_text(encoding="utf-8")


def test_to_exclude_a_failure_is_no_improvement_and_to_stop_answering_is_a_regression(tmp_path):
    def saved(name, mode, *options):
        claim(tmp_path, misbehaving(mode, VICTIM), name="port")
        return run_cli("check", "--no-diagnose", "--json", name, *options, cwd=tmp_path).returncode

    assert saved("failing.json", "corrupt") == 1
    assert saved("excluded.json", "corrupt", "--exclude", VICTIM) == 0
    assert saved("declined.json", "unsupported", "--exclude", "unsupported") == 0
    done = run_cli("diff", "failing.json", "excluded.json", cwd=tmp_path)
    assert "1 newly excluded, not compared" in done.stdout and "better" not in done.stdout
    assert run_cli("diff", "failing.json", "declined.json", cwd=tmp_path).returncode == 1


def test_a_port_that_declines_everything_does_not_pass_by_excluding_that(tmp_path):
    claim(tmp_path, misbehaving("all-unsupported"))
    assert check(tmp_path, "--exclude", "unsupported")[0] == 1


@pytest.mark.parametrize(
    ("port", "advice"),
    [
        (misbehaving("relabel", VICTIM), "--level equivalent"),
        (misbehaving("unsupported", VICTIM), "--exclude unsupported"),
        (misbehaving("ward-crash"), "--exclude linkage=ward"),
        (misbehaving("hollow", "ward/refuse/nan-first"), "--exclude refusals"),
        (
            mistaken("single-pairs-sorted", "merge-made-at-threshold"),
            "--level equivalent --exclude 'distance_threshold=*'",
        ),
    ],
)
def test_the_advice_of_a_failing_gate_makes_it_pass(port, advice, tmp_path):
    claim(tmp_path, port, ids=[*SOME, "*/line-6x2/k*", "*/simplex-3x3/k*"])
    status, _, summary = check(tmp_path)
    count, options = re.search(r"would pass today on (\d+) cases, with: (.*)", summary).groups()
    assert (status, shlex.split(options)) == (1, shlex.split(advice))
    status, results, _ = check(tmp_path, *shlex.split(options))
    assert (status, len(results["cases"])) == (0, int(count))


def advice_when(condition, folder, suite, *options):
    """For the reference, declining every request `r` that meets the condition."""
    script = f"""
from conformance.operations import trusted_answer
from conformance.runner.serve import serve
serve(lambda r: dict(unsupported="no") if {condition} else trusted_answer(r))
"""
    claim(folder, ["{python}", "-c", script], suites=suite.split(","), ids=[])
    return shlex.split(re.search(r"would pass today.* with: (.*)", check(folder, *options)[2])[1])


def test_the_advice_names_what_a_port_lacks_rather_than_unsupported(tmp_path):
    lacks = "r['metric'] != 'euclidean' or 'sample_weight' in r"
    assert {*advice_when(lacks, tmp_path, "dbscan")[1::2]} == {
        "metric!=euclidean",
        "sample_weight=*",
    }


def test_the_advice_never_names_a_field_that_every_request_needs(tmp_path):
    advice = advice_when("'y_true' in r", tmp_path, "classification,regression,dbscan", "--smoke")
    assert advice == ["--exclude", "unsupported"]


def test_an_export_holds_what_the_options_or_the_file_claim(tmp_path):
    def exported(*options):
        done = run_cli("fixtures", "export", "--out", "out", *options, cwd=tmp_path)
        return done.stdout, load_fixtures(tmp_path / "out").cases

    claim(tmp_path, suites=["dbscan"], ids=[], metrics=["chebyshev"], exclude=[NO_REFUSALS])
    said, cases = exported("--config", "lodestar.toml", "--exclude", "sample_weight=*")
    assert {(c.request["metric"], "sample_weight" in c.request) for c in cases} == {
        ("chebyshev", False)
    }
    assert "excluded" in said
    said, cases = exported("--suite", "dbscan", "--metric", "l1")
    assert ({c.request["metric"] for c in cases}, "was not read" in said) == ({"l1"}, True)


@pytest.mark.parametrize(
    "keys",
    [
        {"exclude": [Exclude(cases=["unsupported"], reason="r")]},
        {"precision": "single"},
        {"labels": False},
    ],
)
def test_an_export_refuses_a_claim_that_it_cannot_keep(keys, tmp_path):
    done = run_cli("fixtures", "export", "--config", claim(tmp_path, **keys), cwd=tmp_path)
    assert (done.returncode, (tmp_path / "lodestar-fixtures").exists()) == (2, False)


def test_a_port_that_declines_whole_suites_is_told_those_that_it_answers(tmp_path):
    script = """
import json, sys
for request in map(json.loads, sys.stdin):
    reply = {"error": "no"} if request["op"] == "dbscan" else {"unsupported": "not yet"}
    print(json.dumps({"id": request["id"]} | reply))
"""
    claim(tmp_path, ["{python}", "-c", script], suites=["scaling", "dbscan"], ids=[])
    status, _, summary = check(tmp_path)
    assert (status, "answers: --suite dbscan\n" in summary) == (1, True)
    assert re.search(r"Smallest failures\n  dbscan/\S+: wrong", summary)


def test_explain_and_fuzz_follow_the_file(tmp_path):
    port, case = mistaken("single-pairs-sorted"), "single/line-5/k5"
    claim(tmp_path, port, ids=[], levels={"single": "equivalent"})
    done = run_cli("explain", case, cwd=tmp_path)
    assert (done.returncode, "Grade: equivalent" in done.stdout) == (0, True)
    assert run_cli("explain", case, "--level", "exact", cwd=tmp_path).returncode == 1
    assert "Grade" not in run_cli("explain", case, "--reference", cwd=tmp_path).stdout
    fuzz = ["fuzz", "--cases", 40, "--workers", 1]
    assert run_cli(*fuzz, cwd=tmp_path).returncode == 0
    assert run_cli(*fuzz, "--level", "exact", cwd=tmp_path).returncode == 1
    excluding = ["--level", "exact", "--exclude", "linkage=single"]
    assert run_cli(*fuzz, *excluding, cwd=tmp_path).returncode == 0
    claim(tmp_path, port, ids=[], exclude=[Exclude(cases=["linkage=single"], reason="r")])
    done = run_cli(*fuzz, cwd=tmp_path)
    assert (done.returncode, "are excluded" in done.stdout) == (0, True)


def test_pytest_follows_a_file_that_it_is_given(tmp_path):
    def trusting(request):
        return {"labels": []} if "/refuse/" in request["id"] else reference_answer(request)

    file = claim(tmp_path, exclude=[NO_REFUSALS])
    assert len(assert_conforms(trusting, config=file).excluded_cases) == 4
    with pytest.raises(AssertionError):
        assert_conforms(trusting, ids=SOME)
