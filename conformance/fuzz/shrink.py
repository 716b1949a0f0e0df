"""Make a failing request as small and plain as it can be while it still fails."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

import msgspec

from conformance.operations import completed, family_of, group_of, trusted_answer
from conformance.protocol.case import Case, Request

FirstFailing = Callable[[Sequence[Case]], int | None]
"""The position of the first case that still fails."""

AT_ONCE = 64
"""Candidates for one round trip to the adapter."""


def shrink(case: Case, first_failing: FirstFailing) -> Case:
    """Ends when no single step keeps it failing. Each step is strictly simpler, so it does end."""
    start = 0
    while True:
        # Going on from the last success spares retrying all that failed before it.
        candidates, found = _simpler_than(case, start), None
        while found is None and (batch := list(islice(candidates, AT_ONCE))):
            found = first_failing([candidate for _, candidate in batch])
        if found is not None:
            start, case = batch[found]
        elif start:
            start = 0
        else:
            return case


def _simpler_than(case: Case, start: int) -> Iterator[tuple[int, Case]]:
    """Good, robust cases, each with the number of the change that made it, from `start` on."""
    request, family = case.request, family_of(case.request)
    bar, tried = family.complexity(request), set()
    changes = enumerate(chain([request], family.simplifications(request)))
    for number, changed in islice(changes, start, None):
        for candidate in filter(None, map(_completed, family.retuned(changed, request))):
            key = msgspec.json.encode(candidate)
            same_group = group_of(candidate) == group_of(request)
            if key not in tried and same_group and family.complexity(candidate) < bar:
                tried.add(key)
                expected = trusted_answer(candidate)
                if "error" not in expected and family.is_robust(candidate):
                    yield (
                        number,
                        msgspec.structs.replace(case, request=candidate, expected=expected),
                    )


def _completed(request: Request) -> Request | None:
    try:
        return completed(request)
    except ValueError:
        return None
