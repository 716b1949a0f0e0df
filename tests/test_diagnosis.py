"""Diagnosis's budget and generated variants, and what a user sees of a crash or an overflow."""

import json
import sys
import warnings
from contextlib import suppress

import numpy as np
import pytest
from diagnosis_support import VARIANTS, account_of, mistake_of, port_with, small
from hypothesis import given
from hypothesis import strategies as st
from support import golden_cases, mistaken, run_check, run_cli

from conformance import diagnosis
from conformance.diagnosis.replays import Budget
from conformance.imitations.heaps import HEAPS
from conformance.mistakes.replay import CRASHED, FaultyReference
from conformance.operations import FAMILY_OF_SUITE, reference_answer
from lodestar_ref import agglomerate
from lodestar_ref.common import heap


def test_mistakes_that_together_would_grow_a_cluster_for_ever_count_as_a_crash():
    cases = [case for case in golden_cases("dbscan").values() if case.smoke]
    others = [m.name for m in FAMILY_OF_SUITE["dbscan"].mistakes if m.stage == "growth"]
    ports = [port_with("border-to-last-cluster", other) for other in others]
    assert CRASHED in [port(case.request) for port in ports for case in cases]


@pytest.mark.parametrize("suite", ["dbscan", "k-means", "linear", "search", "mixture", "spectral"])
def test_the_groups_of_a_suite_share_one_budget(suite, monkeypatch):
    cases = {c.id: c for c in golden_cases(suite).values() if c.size <= 20}
    paid, pay = [], Budget.pay

    def counting(budget, work, *, is_searching):
        paid.append(work)
        pay(budget, work, is_searching=is_searching)

    def backwards(request):
        fields = cases[request["id"]].expected.items()
        return {name: value[::-1] if isinstance(value, list) else value for name, value in fields}

    monkeypatch.setattr(Budget, "pay", counting)
    monkeypatch.setattr(diagnosis, "SEARCHING", 40)
    monkeypatch.setattr(diagnosis, "COUNTING", 40)
    assert account_of(backwards, list(cases.values())).cut_short
    # The mistake that is being tried when the budget ends is tried to its end.
    assert 20 < sum(paid) < 160


def test_a_spent_budget_is_said_plainly_and_more_effort_finds_the_mistake(monkeypatch):
    monkeypatch.setattr(diagnosis, "SEARCHING", 1)
    name = "mutual-nearest-neighbours-merge-in-rounds"
    short, long = (account_of(port_with(name), small("complete"), effort=e) for e in (1, 5000))
    assert (short.cut_short, short.diagnoses) == (True, [])
    assert "the budget of work ran out" in short.findings[-1]
    assert "no known mistake" not in "".join(short.findings)
    assert (long.cut_short, [one.name for one in long.diagnoses]) == (False, [name])


def test_check_takes_an_effort():
    port = mistaken("ward-divided-last")
    _, results, _ = run_check("--smoke", "--suite", "core", "--effort", 2, "--", *port)
    assert [one["name"] for one in results["diagnoses"]] == ["ward-divided-last"]
    assert not results["diagnosis_cut_short"]


@pytest.mark.parametrize(
    ("linkage", "names"),
    [
        ("complete", ["first by the order of insertion|takes the lower slot"]),
        ("complete", ["heap that is ordered by distance alone|to a leaf first|end of the list"]),
        ("complete", ["starts at the highest slot, and the merged cluster takes the lower slot"]),
        ("single", ["Borůvka|higher slot first"]),
        ("single", ["cost is overwritten"]),
        ("ward", ["computed from centroids|with two roots"]),
        ("ward", ["last term is added"]),
        ("average", ["size grows by 1"]),
        ("average", ["summed in blocks of 4"]),
        ("single", ["parsed by hand"]),
        ("single", ["binary search that stops"]),
        ("single", ["hash set"]),
        ("average", ["steps from dyi by c / n * d"]),
        ("ward", ["numbered by falling size|lowest sample"]),
        ("ward", ["written by their lowest samples"]),
        ("ward", ["greedy-search", "ward-on-squares-in-textbook-order"]),
        (
            "complete",
            [
                "first nearest pair of the lower triangle|front of the list",
                "in post-order, and|against the order",
            ],
        ),
    ],
)
def test_generated_and_combined_mistakes_are_named(linkage, names):
    found = account_of(port_with(*names), small(linkage)).diagnoses
    assert len(found) == len(names)
    true = {mistake_of(words).name for words in names}
    for one in found:
        assert (bool({one.name, *one.alternatives} & true), one.left) == (True, 0)


def test_rows_in_post_order():
    request = {"op": "agglomerative", "linkage": "single", "metric": "euclidean", "n_clusters": 1}
    request["samples"] = [[0], [2], [10], [11]]
    answer = port_with("in post-order, and|by their lowest samples")(request)
    assert (answer["children"], answer["distances"]) == ([[0, 1], [2, 3], [4, 5]], [2, 1, 8])


def test_a_cap_on_heights_is_blamed_only_for_the_cases_that_reach_it():
    faulty = port_with("ward-divided-last")

    def capped(request):
        answer = faulty(request)
        if "distances" in answer:
            answer["distances"] = [min(height, 1e150) for height in answer["distances"]]
        return answer

    cases = small("ward") + [c for c in golden_cases().values() if c.id.startswith("ward/extreme")]
    (group,) = account_of(capped, list({case.id: case for case in cases}.values())).groups
    blamed = [one.case.expected.get("distances") for one in group.at("distances")]
    assert blamed
    assert all(max(heights) > 1e100 for heights in blamed if heights)


@pytest.mark.parametrize(
    ("cause", "frame", "end"),
    [
        (
            "Unhandled exception. System.IndexOutOfRangeException: Index was outside the bounds.",
            "   at Port.ThrowHelper.ThrowException(Int32 slot) in /src/Chain.cs:line 41",
            "",
        ),
        (
            "thread 'main' panicked at src/chain.rs:41:9:\nattempt to subtract with overflow",
            "  12: core::panicking::panic_fmt",
            "note: Some details are omitted, run with `RUST_BACKTRACE=full` for a verbose backtrace.",
        ),
    ],
    ids=["dotnet", "rust"],
)
def test_a_crash_shows_its_cause_above_a_long_stack_trace(cause, frame, end, tmp_path):
    script = tmp_path / "adapter.py"
    stderr = "\n".join([cause, *[frame] * 300, end])
    script.write_text(f"import sys\ninput()\nsys.exit({stderr!r})\n", encoding="utf-8")
    adapter = [sys.executable, script]
    done = run_cli("check", "--id", "ward/line-5/k[12]", "--", *adapter)
    assert done.returncode != 0
    assert cause.splitlines()[-1] in done.stdout + done.stderr


def overflowing():
    def is_huge(request):
        values = (value for row in request["samples"] for value in row)
        return any(not isinstance(value, str) and abs(value) > 1e150 for value in values)

    cases = (case for suite in ("core", "metrics") for case in golden_cases(suite).values())
    found = [case for case in cases if case.size <= 10 and is_huge(case.request)]
    assert {"error" in case.expected for case in found} == {True, False}
    return [case.request for case in found]


def test_the_reference_adapter_leaks_no_warning_on_overflow():
    requests = overflowing()
    done = run_cli("adapter", "reference", input="".join(f"{json.dumps(r)}\n" for r in requests))
    assert (len(done.stdout.splitlines()), done.stderr) == (len(requests), "")


def test_the_python_api_leaks_no_warning_on_overflow():
    with warnings.catch_warnings(action="error"):
        for request in overflowing():
            reference_answer(request)
            options = {name: value for name, value in request.items() if name not in ("id", "op")}
            with suppress(ValueError):
                agglomerate(np.array(options.pop("samples"), dtype=float), **options)


def test_a_cut_is_judged_on_floats_and_not_on_their_printed_digits():
    faulty = port_with("float32-matrix", "threshold-in-float32")

    def to_nine_digits(request):
        answer = faulty(request)
        if "distances" in answer:
            answer["distances"] = [float(f"{height:.9g}") for height in answer["distances"]]
        return answer

    found = account_of(to_nine_digits, small("complete")).diagnoses
    assert [one.name for one in found if one.stage == "cut"] == ["threshold-in-float32"]


def test_every_variant_replays_on_awkward_cases_and_most_change_an_answer():
    datasets = "tenths-9x9/", "extreme-6x2/", "binary-7x3/", "refuse/nan-first"
    cases = {
        linkage: [
            [c for c in golden_cases().values() if c.id.startswith(f"{linkage}/{name}")][-1]
            for name in datasets
        ]
        for linkage in ("ward", "complete", "average", "single")
    }
    changing = 0
    for variant in VARIANTS:
        port, own = FaultyReference([variant]), cases[(*variant.only, "average")[0]]
        answers = [port.answer(case.request) for case in own]
        assert "error" in answers[-1], variant.cause
        changing += answers[:-1] != [case.expected for case in own[:-1]]
    assert changing > len(VARIANTS) / 2


@given(st.lists(st.integers(0, 3), min_size=1, max_size=40))
def test_the_heap_that_sinks_to_a_leaf_moves_tied_entries_as_the_reference_does(keys):
    shape, ours = HEAPS["to a leaf first"], [*zip(keys, range(len(keys)), strict=True)]
    theirs = ours.copy()
    shape.heapify(ours)
    heap.heapify(theirs)
    assert [shape.pop(ours) for _ in keys] == [heap.pop(theirs) for _ in keys]
