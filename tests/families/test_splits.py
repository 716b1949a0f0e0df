"""Splits: the specification, what is legal, and the follow-up that sees an ignored seed."""

import json
import re
from collections import Counter
from itertools import count, cycle
from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import model_selection
from sklearn.linear_model import Ridge
from support import ROOT, golden_cases, mistaken, run_check

import lodestar_ref
from conformance.operations import checked_case, judge, reference_answer, stage_of
from conformance.protocol.case import Case
from conformance.protocol.verdicts import Grade
from conformance.runner.adapter import FunctionAdapter
from conformance.runner.run import run_cases

CASES = [case for case in golden_cases("splits").values() if case.size < 1000]
SHUFFLED = [case for case in CASES if case.request["shuffle"] and "error" not in case.expected]


def case_of(**request):
    return checked_case(Case(request={"id": "x"} | request, expected=reference_answer(request)))


def reseeded(change):
    """The reference, under another seed than the request's."""

    def port(request):
        seed = request.get("random_state")
        good = seed is not None and 0 <= seed < 2**32
        return reference_answer(request | {"random_state": change(seed)} if good else request)

    return port


def unshuffled(request):
    """The right counts of each class, but always its first members."""
    answer = reference_answer(request | {"random_state": 0})
    labels = request.get("stratify", request.get("y")) or [0] * request["n_samples"]
    members = {c: iter([i for i, label in enumerate(labels) if label == c]) for c in set(labels)}
    return remapped(answer, lambda part: [next(members[labels[i]]) for i in part])


def shuffled_after_splitting(request):
    random = Random(request["random_state"])
    return remapped(unshuffled(request), lambda part: random.sample(part, len(part)))


def remapped(answer, change):
    if "tests" in answer:
        return {"tests": [*map(change, answer["tests"])]}
    return {side: change(part) for side, part in answer.items()}


def running_on(workers):
    """Each worker seeds one generator when it starts."""
    counters = cycle([count() for _ in range(workers)])
    return reseeded(lambda seed: next(next(counters)))


def results_of(port, cases):
    return run_cases(FunctionAdapter(port), cases).results


def test_the_specifications_examples():
    text = (ROOT / "docs/spec-splits.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| `(\{.*)` \| `(.*)` \|", text)
    assert len(rows) == 7
    for request, reply in rows:
        assert reference_answer(json.loads(request)) == json.loads(reply)


@pytest.mark.parametrize(
    ("case_id", "expected"),
    [
        ("train_test_split/quarter-of-9", {"train": [0, 1, 2, 3, 4, 5], "test": [6, 7, 8]}),
        ("stratified_k_fold/two-fours-in-3", {"tests": [[0, 1, 4], [2, 5, 6], [3, 7]]}),
        ("k_fold/11-in-4", {"tests": [[0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10]]}),
    ],
)
def test_reported_inputs_are_fixtures(case_id, expected):
    assert golden_cases("splits")[f"{case_id}/in-order"].expected == expected


@pytest.mark.parametrize("salt", range(4))
def test_a_port_with_another_generator_is_valid(salt):
    results = results_of(reseeded(lambda seed: Random(f"{salt}-{seed}").getrandbits(32)), CASES)
    assert [result.id for result in results if not result.passes(Grade.VALID)] == []
    assert Counter(result.grade for result in results)[Grade.VALID] > len(SHUFFLED) * 0.8


@pytest.mark.parametrize(
    ("port", "reason"),
    [
        (unshuffled, "does not shuffle"),
        (shuffled_after_splitting, "does not shuffle"),
        (reseeded(lambda seed: 42), "gave the same"),
        *((running_on(workers), "ignores the seed") for workers in range(1, 6)),
    ],
)
def test_no_shuffled_case_passes_a_port_that_ignores_its_seed(port, reason):
    alone = [result for case in SHUFFLED[::25] for result in results_of(port, [case])]
    for result in (*alone, *results_of(port, SHUFFLED)):
        assert result.grade == Grade.WRONG and reason in result.reason, result.id
        assert result.size > 500 or result.evidence.answer


@pytest.mark.parametrize("is_lost", [lambda seed: seed == 0, lambda seed: seed >= 2**31])
def test_a_seed_that_is_taken_for_none_fails_only_its_cases(is_lost):
    fresh = count()
    results = results_of(reseeded(lambda seed: next(fresh) if is_lost(seed) else seed), SHUFFLED)
    assert [result.grade for result in results] == [
        Grade.WRONG if is_lost(case.request["random_state"]) else Grade.EXACT for case in SHUFFLED
    ]


@pytest.mark.parametrize(
    "reply", [{"unsupported": "too large"}, {"error": "no"}, {"test": 1}, None]
)
def test_a_legal_answer_without_its_follow_up_is_undecided(reply):
    def limited(port):
        return lambda request: dict(reply) if "#" in request["id"] else port(request)

    case = golden_cases("splits")["train_test_split/seeds/seed-1"]
    assert results_of(limited(reseeded(lambda seed: 5)), [case])[0].grade == Grade.UNDECIDED
    assert results_of(limited(reference_answer), [case])[0].grade == Grade.EXACT


def test_a_run_that_stops_early_still_follows_up():
    adapter, cases = FunctionAdapter(reseeded(lambda seed: 42)), SHUFFLED[:9]
    judged = run_cases(adapter, cases, stop_at=lambda result: result.id == cases[3].id)
    assert [result.grade for result in judged.results] == [Grade.WRONG] * 4


def test_cases_of_one_kind_share_their_follow_up():
    asked = []
    results_of(lambda request: asked.append(request["id"]) or reference_answer(request), CASES)
    assert len(CASES) < len(set(asked)) == len(asked) < 1.5 * len(CASES)


@pytest.mark.parametrize("selection", [["--id", "k_fold/seeds/seed-42"], ["--shard", "3/40"]])
def test_the_gate_is_red_for_a_fixed_seed(selection):
    options = ["--suite", "splits", "--level", "valid", "--no-diagnose", *selection]
    status, run, _ = run_check(*options, "--", *mistaken("split-seed-fixed"))
    assert status == 1
    assert all("ignores the seed" in case["reason"] for case in run["cases"] if "reason" in case)


SPLIT = {"op": "train_test_split", "n_samples": 10, "test_size": 4, "random_state": 0}
STRATIFIED = SPLIT | {"stratify": [0] * 5 + [1] * 3 + [2] * 2}
FOLDS = {"op": "stratified_k_fold", "y": [0, 0, 0, 1, 1], "n_splits": 2}


@pytest.mark.parametrize(
    ("request_", "parts", "grade", "stage"),
    [
        (SPLIT, [[0, 1, 2, 3, 4, 5], [6, 7, 8, 9]], "valid", "shuffling"),
        (SPLIT, [[0, 1, 3, 5, 6, 7], [2, 4, 8, 9]], "equivalent", "shuffling"),
        (SPLIT, [[0, 1, 2, 3, 4, 5], [6, 7, 8, 5]], "wrong", "shuffling"),
        (SPLIT, [[0, 1, 2, 3, 4, 5], [6, 7, 8, 10]], "wrong", "shuffling"),
        (SPLIT, [[0, 1, 2, 3, 4, 5], [6, 7, 8, -1]], "wrong", "shuffling"),
        (SPLIT, [[0, 1, 2, 3, 4, 5, 6], [7, 8, 9]], "wrong", "sizes"),
        (SPLIT | {"shuffle": False}, [[1, 0, 2, 3, 4, 5], [6, 7, 8, 9]], "wrong", "order"),
        (STRATIFIED, [[0, 1, 2, 5, 6, 8], [3, 4, 7, 9]], "valid", "shuffling"),
        (STRATIFIED, [[0, 1, 2, 5, 8, 9], [3, 4, 6, 7]], "wrong", "stratifying"),
        (STRATIFIED, [[0, 1, 2, 3, 5, 8], [4, 6, 7, 9]], "wrong", "stratifying"),
        (FOLDS, [[3, 1, 0], [2, 4]], "equivalent", "order"),
        (FOLDS, [[0, 2, 3], [1, 4]], "wrong", "order"),
        (FOLDS, [[0, 1, 2], [3, 4]], "wrong", "stratifying"),
        (FOLDS, [[0, 1, 3]], "wrong", "sizes"),
        (FOLDS | {"shuffle": True, "random_state": 1}, [[0, 1, 4], [2, 3]], "valid", "shuffling"),
    ],
)
def test_one_answer_is_graded_and_located(request_, parts, grade, stage):
    case = case_of(**request_)
    answer = {"tests": parts} if "y" in request_ else {"train": parts[0], "test": parts[1]}
    assert (judge(case, answer).grade, stage_of(case, answer)) == (grade, stage)


def test_a_shuffled_case_needs_its_seed():
    with pytest.raises(ValueError, match="random_state"):
        case_of(op="train_test_split", n_samples=8)


def test_each_array_keeps_its_type():
    table = np.arange(24).reshape(12, 2)
    arrays = (
        table,
        table.tolist(),
        pd.DataFrame(table, index=range(12, 0, -1)),
        sparse.coo_array(table),
    )
    options = {"stratify": table % 3, "random_state": 3}
    both = (m.train_test_split(*arrays, **options) for m in (lodestar_ref, model_selection))
    for ours, theirs in zip(*both, strict=True):
        assert type(ours) is type(theirs) and str(ours) == str(theirs)


@pytest.mark.parametrize("name", ["KFold", "StratifiedKFold"])
def test_our_folds_serve_scikit_learn(name):
    samples, y = np.arange(20.0).reshape(-1, 1) % 7, np.arange(20) % 3
    ours, theirs = (
        getattr(module, name)(3, shuffle=True, random_state=1)
        for module in (lodestar_ref, model_selection)
    )
    assert repr(ours) == repr(theirs)
    scores = [model_selection.cross_val_score(Ridge(), samples, y, cv=cv) for cv in (ours, theirs)]
    np.testing.assert_array_equal(*scores)
