"""Which cases catch which mistakes: a suite's strength, and the smoke cases that keep all of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from conformance.mistakes.replay import FaultyReference
from conformance.operations import FAMILY_OF_SUITE, family_of, group_of, trusted_answer
from conformance.protocol.case import Case, Strength
from conformance.protocol.mistake import Mistake
from conformance.runner.run import agrees

ENOUGH = 3
"""A mistake counts as caught when this many cases fail on it."""
MEDIUM = range(12, 36)
"""Sizes at which one case catches many mistakes and is still short."""
MEDIUM_CANDIDATES = 150

Catches = dict[Mistake, list[Case]]


def catching_cases(mistake: Mistake, cases: Iterable[Case]) -> Iterator[Case]:
    """The cases of the mistake's suite that a port with it would fail, in the order given."""
    port = FaultyReference([mistake])
    for case in cases:
        if case.suite == mistake.suite and mistake.affects(group_of(case.request)):
            earlier = family_of(case.request).reusable(case, [mistake])
            if not agrees(case, port.answer(case.request, earlier)):
                yield case


def smallest_catches(suite: str, cases: Sequence[Case]) -> Catches:
    """For each mistake that the suite must catch, up to `ENOUGH` cases that do."""
    by_size = sorted(cases, key=lambda case: (case.size, len(str(case.request.get("samples")))))
    mistakes = [m for m in FAMILY_OF_SUITE[suite].mistakes if m.suite == suite]
    return {m: list(islice(catching_cases(m, by_size), ENOUGH)) for m in mistakes}


def strength_of(catches: Catches) -> Strength:
    caught = sum(len(found) >= ENOUGH for found in catches.values())
    return Strength(caught=caught, mistakes=len(catches))


def smoke_ids(cases: Sequence[Case], catches: Catches) -> set[str]:
    """A greedy cover of one suite: each group, each mistake in each group, each kind of refusal."""
    medium = [case for case in cases if case.size in MEDIUM and "error" not in case.expected]
    spread = medium[:: len(medium) // MEDIUM_CANDIDATES + 1]
    refused = [case for case in cases if "error" in case.expected]
    good = sorted((c for c in cases if "error" not in c.expected), key=lambda case: -case.size)
    smallest = {group_of(case.request): case for case in good}.values()
    candidates = {
        c.id: c for found in (*catches.values(), spread, refused, smallest) for c in found
    }
    covers = {case.id: _kinds(case) for case in candidates.values()}
    for mistake in catches:
        for case in catching_cases(mistake, candidates.values()):
            covers[case.id].add((mistake.name, group_of(case.request)))
    chosen, uncovered = set(), set().union(*covers.values())
    while uncovered:
        best = max(covers, key=lambda i: (len(covers[i] & uncovered), -candidates[i].size))
        uncovered -= covers[best]
        chosen.add(best)
    return chosen


def _kinds(case: Case) -> set[tuple[str, str]]:
    """A kind of refusal is the end of its id and, within each group, the reference's reason."""
    group = group_of(case.request)
    if "error" not in case.expected:
        return {("answered", group)}
    reason = re.split(r"[0-9'(,;:]", trusted_answer(case.request)["error"])[0]
    return {(reason, group), ("refused", case.id.rpartition("/")[2])}
