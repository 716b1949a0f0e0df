"""Which cases catch which mistakes: the suite's strength, and the smoke cases that keep all of it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from conformance.cases.model import Case, Strength
from conformance.mistakes.catalogue import CATALOGUE
from conformance.mistakes.mistake import Mistake, Stage
from conformance.mistakes.replay import FaultyReference, tree_to_reuse
from conformance.runner.run import agrees

ENOUGH = 3
"""A mistake counts as caught when this many cases fail on it."""
SMOKE = 100
MEDIUM = range(12, 36)
"""Sizes at which one case catches many mistakes and is still short."""


def catching_cases(mistake: Mistake, cases: Iterable[Case]) -> Iterator[Case]:
    """The cases of the mistake's suite that a port with it would fail, in the order given."""
    port = FaultyReference([mistake])
    for case in cases:
        if case.suite == mistake.suite and mistake.affects(case.group):
            answer = port.answer(case.request, tree_to_reuse(case, [mistake]))
            if not agrees(case, answer):
                yield case


def smallest_catches(cases: Sequence[Case]) -> dict[Mistake, list[Case]]:
    """For each mistake, up to `ENOUGH` cases that catch it."""
    by_size = sorted(cases, key=lambda case: (case.size, len(str(case.request.get("samples")))))
    return {m: list(islice(catching_cases(m, by_size), ENOUGH)) for m in CATALOGUE}


def strength_of(catches: dict[Mistake, list[Case]]) -> Strength:
    return Strength(
        caught=sum(len(found) >= ENOUGH for found in catches.values()), mistakes=len(catches)
    )


def smoke_ids(cases: Sequence[Case], catches: dict[Mistake, list[Case]]) -> set[str]:
    """A greedy cover of the catalogue, in which each linkage of `core` must show its own faults."""
    medium = [case for case in cases if case.suite == "core" and case.size in MEDIUM][::5]
    candidates = {case.id: case for found in (*catches.values(), medium) for case in found}
    covers: dict[str, set[tuple[str, str]]] = {case_id: set() for case_id in candidates}
    for mistake in CATALOGUE:
        by_linkage = mistake.suite == "core" and mistake.stage == Stage.RESULT
        for case in catching_cases(mistake, candidates.values()):
            covers[case.id].add((mistake.name, case.group if by_linkage else ""))
    chosen = list(_cover(covers, candidates))
    # What room is left covers `core` again with other cases, against mistakes that nobody listed.
    while len(chosen) < SMOKE:
        rest = {i: covers[i] for i in covers if i not in chosen and candidates[i].suite == "core"}
        if not (more := list(islice(_cover(rest, candidates), SMOKE - len(chosen)))):
            break
        chosen += more
    return set(chosen)


def _cover(covers: dict[str, set[tuple[str, str]]], cases: dict[str, Case]) -> Iterator[str]:
    uncovered = set().union(*covers.values())
    while uncovered:
        best = max(covers, key=lambda i: (len(covers[i] & uncovered), -cases[i].size))
        uncovered -= covers[best]
        yield best
