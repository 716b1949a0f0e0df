"""The stages at which each case departs, found by asking the port and without the catalogue."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress

from conformance.diagnosis.observations import Group, whole_answers
from conformance.diagnosis.repeating import repeated, unsteadiness, unsteady
from conformance.operations import has_answer, stage_of
from conformance.protocol.case import Answer, Request
from conformance.protocol.probing import Location, Probing
from conformance.runner.adapter import Adapter, GaveUpError, Reply

MOST_CRASHES = 3
"""Each costs a launch or a time-out, so probing ends after so many."""


def locate_all(groups: Sequence[Group], adapter: Adapter, labels: bool) -> list[Location]:
    """The groups are probed side by side, so that each round is one launch of the adapter."""
    probings = dict(enumerate(_locate(group, labels) for group in groups))
    located: dict[int, Location] = {}
    answers: dict[int, list[Answer]] = {}
    while probings:
        asked: dict[int, list[Request]] = {}
        for number, probing in list(probings.items()):
            try:
                asked[number] = probing.send(answers[number]) if answers else next(probing)
            except StopIteration as stop:
                located[number] = stop.value
                del probings[number]
        replies = iter(_ask(adapter, [request for some in asked.values() for request in some]))
        answers = {number: [next(replies) for _ in some] for number, some in asked.items()}
    return [located[number] for number in range(len(groups))]


def _locate(group: Group, labels: bool) -> Probing:
    probe, first = group.family.probe, repeated(group)
    requests = [one.case.request for one in first]
    again = yield requests
    location = (yield from probe(group.seen, labels)) if probe else None
    location = location or Location(comparisons=[whole_answers(group, labels)])
    for one in group.differing:
        if not location.stages.get(one.case.id):
            location.stages[one.case.id] = {stage_of(one.case, one.answer)}
    if varying := unsteady(first, again):
        second = [one._replace(answer=a) for one, a in zip(first, (yield requests), strict=True)]
        is_repeatable = not unsteady(second, (yield requests))
        votes = Counter(stage for one in varying for stage in location.stages[one.case.id])
        stage = max(sorted(votes), key=votes.__getitem__)
        location.unsteady.add(stage)
        location.shown[stage] = unsteadiness(stage, is_repeatable)
    return location


def _ask(adapter: Adapter, requests: list[Request]) -> list[Answer]:
    named = {f"probe/{n}": request | {"id": f"probe/{n}"} for n, request in enumerate(requests)}
    answers: dict[str, Answer] = {}
    crashes = 0
    with suppress(GaveUpError), closing(adapter.answer(list(named.values()))) as outcomes:
        for outcome in outcomes:
            if isinstance(outcome, Reply):
                if has_answer(named[outcome.id], outcome.fields):
                    answers[outcome.id] = outcome.fields
            elif (crashes := crashes + 1) == MOST_CRASHES:
                break
    return [answers.get(name, {}) for name in named]
