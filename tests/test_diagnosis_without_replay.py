"""What the diagnosis tells from the answers themselves, and the blame that it withholds."""

import random
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from diagnosis_support import account_of, mistake_of, port_with, small
from support import golden_cases

from conformance.diagnosis import diagnose
from conformance.mistakes.replay import FaultyReference
from conformance.operations import reference_answer
from conformance.runner.adapter import FunctionAdapter
from conformance.runner.run import run_cases


def told(port, linkage="complete"):
    account = account_of(port, small(linkage))
    return {one.stage for one in account.stages}, [one.name for one in account.diagnoses]


def with_labels_shifted(shift):
    def port(request):
        answer = reference_answer(request)
        if "labels" in answer:
            by = shift()
            answer["labels"] = [(label + by) % answer["n_clusters"] for label in answer["labels"]]
        return answer

    return port


def test_a_port_that_does_not_repeat_itself():
    draws = random.Random(0)
    port = with_labels_shifted(lambda: draws.randrange(100))
    assert told(port) == ({"labels"}, ["answers-vary-from-run-to-run"])


def test_state_that_lasts_for_one_launch():
    class Launches:
        notes = ()

        def answer(self, requests):
            return FunctionAdapter(with_labels_shifted(count().__next__)).answer(requests)

    cases = small("complete")
    account = diagnose(cases, run_cases(Launches(), cases), Launches())
    assert [one.name for one in account.diagnoses] == ["state-kept-between-requests"]


@pytest.mark.parametrize(
    ("field", "write", "name"),
    [
        ("labels", lambda labels: dict(enumerate(labels)), "field-labels-written-as-object"),
        ("distances", lambda heights: [*map(str, heights)], "field-distances-written-as-text"),
        (
            "children",
            lambda rows: [n for row in rows for n in row],
            "field-children-written-as-one",
        ),
    ],
)
def test_right_values_in_another_form(field, write, name):
    def port(request):
        answer = reference_answer(request)
        return answer | {field: write(answer[field])} if field in answer else answer

    stages, (found,) = told(port)
    assert (stages, found.startswith(name)) == ({"printing"}, True)


@pytest.mark.parametrize(
    ("is_failing", "name"),
    [
        (lambda rows: len(rows) > 6, "input-with-over-6-samples-refused"),
        (lambda rows: min(map(min, rows)) < 0, "input-with-negative-values-refused"),
    ],
)
def test_a_wrong_refusal_is_named_by_its_class_of_input(is_failing, name):
    def port(request):
        answer = reference_answer(request)
        return {"error": "no"} if "error" in answer or is_failing(request["samples"]) else answer

    assert told(port) == ({"refusals"}, [name])


def test_a_crash_on_one_kind_of_bad_input():
    def port(request):
        return reference_answer(request) | {"width": len(request["samples"][0])}

    (found,) = account_of(port, small("ward")).diagnoses
    assert found.cause == "Some bad input is not refused. It crashes it: no-samples."


def test_a_sort_that_is_no_known_one_is_still_told_to_be_unstable():
    def shuffled(heights):
        return np.lexsort((np.arange(len(heights)) * 7 % 5, heights))

    port = FaultyReference([replace(mistake_of("merges-not-sorted"), replacement=shuffled)])
    assert told(port.answer) == ({"order"}, ["merges-of-equal-height-do-not-keep-order"])


def test_a_mistake_on_small_input_only_is_told_with_its_limit():
    faulty = port_with("greedy-search")

    def port(request):
        return faulty(request) if len(request["samples"]) < 7 else reference_answer(request)

    cases = [c for c in golden_cases().values() if c.id.startswith("complete/") and c.size <= 12]
    (found,) = account_of(port, cases).diagnoses
    assert found.name == "greedy-search"
    assert found.cause.endswith("only on up to 6 samples.")


def test_a_threshold_that_is_misread_like_the_samples_is_no_second_fault():
    faulty = port_with("samples-read-as-float32", "threshold-in-float32")
    assert told(faulty, "single") == ({"distances"}, ["samples-read-as-float32"])


def test_an_overflow_that_other_distances_avoid_is_no_second_fault():
    assert told(port_with("folded from hypot"), "ward")[0] == {"distances"}
