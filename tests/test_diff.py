"""`diff`, on real results."""

import gzip
import json

import pytest
from results_support import HOSTILE, checked, differing, hostile, saved
from support import run_cli

TIES = "chain-ignores-predecessor"


@pytest.fixture
def diff(tmp_path):
    def run(old, new, *options):
        return run_cli("diff", saved(tmp_path / "old", old), saved(tmp_path / "new", new), *options)

    return run


def test_equal_runs_pass(diff):
    done = diff(checked(TIES), checked(TIES))
    assert done.returncode == 0
    assert "no change" in done.stdout


def test_worse_fails_and_better_passes(diff):
    ids = [case["id"] for case in differing(checked(TIES))]
    worse, better = diff(checked(), checked(TIES), "--all"), diff(checked(TIES), checked())
    assert (worse.returncode, better.returncode) == (1, 0)
    assert f"got worse: {len(ids)}\n" in worse.stdout
    assert all(f"{case_id}: exact -> " in worse.stdout for case_id in ids)
    assert f"got better: {len(ids)}\n" in better.stdout


def test_an_answer_that_changes_within_its_grade_is_seen(diff):
    done = diff(checked("heights-printed-to-7-digits"), checked("heights-printed-to-6-digits"))
    assert "changed answer, same grade: " in done.stdout


def test_last_bits_that_a_case_leaves_open_are_no_regression(diff):
    new = checked()
    new["cases"][0] |= {"grade": "close", "approximate": True, "digest": "other"}
    done = diff(checked(), new)
    assert done.returncode == 0
    assert "changed answer, same grade: 1\n" in done.stdout


def test_cases_appear_and_vanish_with_other_fixtures(diff):
    old, new = checked(), checked(fixtures={"core": "another hash"})
    done = diff(old | {"cases": old["cases"][2:]}, new | {"cases": new["cases"][:-3]})
    assert done.returncode == 0
    assert "appeared: 2\n" in done.stdout and "vanished: 3\n" in done.stdout
    assert "different fixtures (core)" in done.stdout


@pytest.mark.parametrize("how", ["stopped", "shard", "absent"])
def test_a_run_that_stops_short_is_a_regression(diff, how):
    new = checked()
    skipped = new["cases"].pop()
    ways = {"stopped": {"not_run": [skipped]}, "shard": {"shard": [1, 2]}, "absent": {"cases": []}}
    new |= ways[how]
    done = diff(checked(), new)
    assert done.returncode == 1
    assert "no longer run" in done.stdout


def test_runs_with_nothing_in_common_are_not_judged(diff):
    cases = checked()["cases"]
    assert diff(checked(cases=cases[:3]), checked(cases=cases[3:])).returncode == 2


def test_the_runs_of_a_matrix_pair_up_by_target(diff):
    def version(target, *mistakes, name="scikit-learn"):
        return checked(*mistakes, kind="sklearn", target=target, name=name)

    old = [version("1.2", TIES), version("latest", name="ten")]
    new = [version("latest", TIES, name="eleven"), version("1.2", TIES), version("1.3")]
    done = diff({"runs": old}, {"runs": new})
    assert done.returncode == 1
    assert "ten -> eleven\n  got worse" in done.stdout
    assert done.stdout.count("no change") == done.stdout.count(": appeared") == 1


def test_a_folder_of_packed_shards_is_one_run(tmp_path):
    whole = checked(TIES)
    for i in (1, 2):
        shard = whole | {"shard": [i, 2], "cases": whole["cases"][i - 1 :: 2]}
        (tmp_path / f"{i}.json.gz").write_bytes(gzip.compress(json.dumps(shard).encode()))
    done = run_cli("diff", saved(tmp_path / "whole", whole), tmp_path)
    assert f"no change in {len(whole['cases'])} cases" in done.stdout


def test_a_terminal_gets_no_control_character(diff):
    done = diff(checked(), hostile(checked(TIES)))
    assert HOSTILE[:20] in done.stdout and "\x1b" not in done.stdout
