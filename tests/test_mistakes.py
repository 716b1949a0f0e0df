"""The catalogue, the suite's strength, and diagnosis."""

import heapq
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import golden_cases, mistaken, run_check

from conformance.diagnosis import diagnose
from conformance.imitations.arithmetic import fma
from conformance.imitations.sorts import dotnet_order, libstdcxx_order, selection_order
from conformance.mistakes.catalogue import CATALOGUE
from conformance.mistakes.replay import CRASHED, FaultyReference
from conformance.operations import group_of, reference_answer
from conformance.runner.adapter import FunctionAdapter
from conformance.runner.run import run_cases
from lodestar_ref.common import heap

BY_NAME = {mistake.name: mistake for mistake in CATALOGUE}


def diagnosed(port, cases):
    adapter = FunctionAdapter(port)
    account = diagnose(cases, run_cases(adapter, cases), adapter)
    return [diagnosis.name for diagnosis in account.diagnoses], "\n".join(account.findings)


def small(suite="core", linkage=None):
    cases = golden_cases(suite).values()
    return [c for c in cases if (c.size <= 7 or c.smoke) and linkage in (None, group_of(c.request))]


def test_replaying_no_mistake_changes_nothing_and_a_mistake_leaves_the_reference_alone():
    clean, faulty = FaultyReference([]), FaultyReference([BY_NAME["greedy-search"]])
    for case in (case for case in small() + small("graph") if "children" in case.expected):
        faulty.answer(case.request)
        if not case.tolerance:
            assert clean.answer(case.request) == reference_answer(case.request) == case.expected


def test_mistakes_in_the_tree_the_labels_and_the_printing_at_once():
    names = ["merged-into-lower-slot", "labels-by-first-appearance", "heights-printed-to-7-digits"]
    found, findings = diagnosed(
        FaultyReference([BY_NAME[n] for n in names]).answer, small(linkage="ward")
    )
    assert sorted(found) == sorted(names)
    assert "no known mistake" not in findings


def test_mistakes_that_would_loop_for_ever_count_as_a_crash():
    def circling(table, tip, predecessor):
        return (tip + 1) % 3

    mistake = replace(BY_NAME["chain-ignores-predecessor"], replacement=circling)
    assert FaultyReference([mistake]).answer(golden_cases()["ward/line-5/k1"].request) == CRASHED


def test_two_mistakes_in_the_tree():
    names = ["greedy-search", "average-weights-first"]
    port = FaultyReference([BY_NAME[name] for name in names])
    assert sorted(diagnosed(port.answer, small(linkage="average"))[0]) == sorted(names)


def test_a_mistake_that_would_break_a_passing_case_is_not_named():
    faulty = FaultyReference([BY_NAME["ward-divided-last"]])

    def on_odd_sizes(request):
        return faulty.answer(request) if len(request["samples"]) % 2 else reference_answer(request)

    names, findings = diagnosed(on_odd_sizes, small(linkage="ward"))
    assert names == []
    assert "departs at update" in findings
    assert "an odd number of samples" in findings


@pytest.mark.parametrize("names", [[], ["labels-by-first-appearance"], ["merge-made-at-threshold"]])
def test_an_unknown_way_of_printing_heights_is_not_held_against_the_labels(names):
    faulty = FaultyReference([BY_NAME[name] for name in names])

    def to_eleven_decimals(request):
        answer = faulty.answer(request)
        if "distances" in answer:
            answer["distances"] = [round(height, 11) for height in answer["distances"]]
        return answer

    found, findings = diagnosed(to_eleven_decimals, small(linkage="single"))
    assert sorted(found) == sorted([*names, "heights-printed-to-11-decimals"])
    assert "no known mistake" not in findings


def test_right_labels_are_not_blamed_when_pairs_are_sorted_after_the_cut():
    def sorting(request):
        answer = reference_answer(request)
        if "children" in answer:
            answer["children"] = [sorted(pair) for pair in answer["children"]]
        return answer

    names, findings = diagnosed(sorting, small(linkage="single"))
    assert names == ["single-pairs-sorted"]
    assert "departs at labels" not in findings


def test_a_port_that_answers_nothing_is_given_no_mistake():
    names, findings = diagnosed(lambda request: {"error": "no"}, small(linkage="ward"))
    assert (names, "no known mistake reproduces the answers at refusals" in findings) == ([], True)


def test_missing_labels_are_not_passed_off_as_explained():
    faulty = FaultyReference([BY_NAME["ward-divided-last"]])
    _, findings = diagnosed(
        lambda request: faulty.answer(request) | {"labels": None}, small(linkage="ward")
    )
    assert "differing answers are reproduced" not in findings
    assert "labels is missing" in findings


@pytest.mark.parametrize(
    "junk", [None, 5, "text", [[]], [[0, 1], "x"], {"a": 1}, [10**400], [[True, 1.5]]]
)
@pytest.mark.parametrize("field", ["children", "distances", "labels", "n_clusters"])
def test_diagnosis_survives_malformed_replies(field, junk):
    cases = [case for case in small(linkage="single") if "/line-5/" in case.id][:3]
    names, findings = diagnosed(lambda request: reference_answer(request) | {field: junk}, cases)
    assert (names, "no known mistake" in findings) == ([], True)


def test_an_old_scikit_learn_is_recognised():
    cases = golden_cases()
    names, findings = diagnosed(
        lambda r: cases[r["id"]].for_version("0.22").expected, list(cases.values())
    )
    assert (names[0], "no known mistake" in findings) == ("scikit-learn-0.22", False)
    assert "This is scikit-learn 0.22's behaviour" in findings


def test_check_reports_the_diagnosis():
    status, results, summary = run_check(
        "--suite", "smoke", "--", *mistaken("ward-fused-multiply-add")
    )
    assert (status, [d["name"] for d in results["diagnoses"]]) == (1, ["ward-fused-multiply-add"])
    assert "reproduced by ward-fused-multiply-add; turn off FP contraction" in summary


@given(*[st.floats(-1e150, 1e150)] * 3)
def test_fma_rounds_once(a, b, c):
    assert fma(a, b, c) == float(Fraction(a) * Fraction(b) + Fraction(c))


@given(
    st.lists(st.integers(0, 5), min_size=1, max_size=80),
    st.sampled_from([dotnet_order, libstdcxx_order, selection_order]),
)
def test_the_unstable_sorts_sort(keys, order_of):
    assert sorted(order := order_of(keys)) == list(range(len(keys)))
    assert [keys[i] for i in order] == sorted(keys)


@given(st.lists(st.integers(0, 3), min_size=1, max_size=40))
def test_the_heap_moves_tied_entries_as_heapq_does(keys):
    class ByKey(tuple):
        def __lt__(self, other):
            return self[0] < other[0]

    ours = list(map(ByKey, zip(keys, range(len(keys)), strict=True)))
    theirs = ours.copy()
    heap.heapify(ours)
    heapq.heapify(theirs)
    while theirs:
        assert heap.pop(ours) == heapq.heappop(theirs)
