"""Whether a case got better or worse: the one rule of baselines, `diff` and trends."""

from enum import StrEnum

from conformance.protocol.verdicts import Grade
from conformance.results.model import CaseResult


class Movement(StrEnum):
    WORSE = "got worse"
    NOT_RUN = "no longer run"
    """Still selected, but the run stopped short or lacks a shard."""
    UNDECIDED = "became undecided"
    BETTER = "got better"
    STILL_FAILS = "still does not pass, in another way"
    CHANGED = "changed answer, same grade"
    EXCLUDED = "newly excluded"
    APPEARED = "appeared"
    VANISHED = "vanished"


def movement_from(was: Grade, case: CaseResult, level: Grade) -> Movement | None:
    """None if the grade is the same. `level` is the one that `case` was judged at."""
    now = case.effective_grade
    if now == was or case.grade == was:
        return None
    if now == Grade.UNDECIDED:
        return Movement.STILL_FAILS if was in (Grade.WRONG, Grade.ERROR) else Movement.UNDECIDED
    if was == Grade.UNSUPPORTED:
        # Code that is newly written must pass, or it would never be gated.
        return Movement.BETTER if case.passes(level) else Movement.WORSE
    if not now.at_least(was):
        return Movement.WORSE
    return (
        Movement.STILL_FAILS if was == Grade.ERROR and not case.passes(level) else Movement.BETTER
    )
