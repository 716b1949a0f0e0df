"""Asking again, since no replay can match a port that does not match itself."""

from collections.abc import Sequence

from conformance.diagnosis.observations import Group
from conformance.protocol.case import Answer
from conformance.protocol.comparison import digest_of
from conformance.protocol.mistake import Mistake, shown_mistake
from conformance.protocol.probing import Observation

MOST_REPEATED = 24
LARGEST = 40


def repeated(group: Group) -> list[Observation]:
    """Differing answers of every size, in another order than they were given in."""
    some = [one for one in group.answered if not one.passes and one.case.size <= LARGEST]
    return some[:: -(len(some) // MOST_REPEATED + 1)]


def unsteady(first: Sequence[Observation], again: Sequence[Answer]) -> list[Observation]:
    both = zip(first, again, strict=True)
    return [one for one, answer in both if answer and _said(one, answer) != _said(one, one.answer)]


def _said(one: Observation, answer: Answer) -> str:
    """A field of the adapter's own, such as a time, may vary."""
    return digest_of([answer.get(name) for name in one.case.expected])


def unsteadiness(stage: str, is_repeatable: bool) -> Mistake:
    """`is_repeatable` if the same requests in the same order get the same answers."""
    if is_repeatable:
        cause = "State is kept between requests. An answer depends on those that came before it."
        return shown_mistake(
            stage, cause, "Make every buffer, cache and counter anew for each request."
        )
    cause = "Answers vary from run to run. That is what a hash map's order, threads or a random choice do."
    return shown_mistake(
        stage, cause, "Go through samples and clusters in a fixed order, and use only the seed."
    )
