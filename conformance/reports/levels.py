"""How far a run can be trusted on some of its cases, in a few words."""

from math import inf
from typing import Literal, NamedTuple

from conformance.operations import FAMILIES
from conformance.protocol.verdicts import LEVELS, Grade
from conformance.reports.grid import Row
from conformance.reports.tally import Tally, checks_of

Tone = Literal["same", "legal", "known", "unsure", "fails", "absent"]
USUAL_SUITES = {f.name: [suite.name for suite in f.suites if not suite.large] for f in FAMILIES}


class Phrase(NamedTuple):
    text: str
    tone: Tone


class Summary(NamedTuple):
    """Of one run on one family."""

    good_input: Phrase
    bad_input: Phrase
    limits: list[str]
    """What the level does not cover."""


def level_met(good: Tally) -> Phrase:
    """The best level that every answer to good input meets. A case that is declined has no answer."""
    found = good.differences
    if not good.judged:
        return Phrase("excluded", "unsure") if good.excluded else Phrase("not run", "absent")
    if illegal := found[Grade.WRONG] + found[Grade.ERROR]:
        if good.known == good.differing:
            return Phrase(f"{good.differing:,} differ", "known")
        return Phrase(f"{illegal:,} {'wrong' if found[Grade.WRONG] else 'crashed'}", "fails")
    if found[Grade.UNDECIDED]:
        return Phrase("undecided", "unsure")
    if found[Grade.UNSUPPORTED] == good.judged:
        return Phrase("declined", "unsure")
    level = _lowest_level(good) or Grade.EXACT
    if found[Grade.UNSUPPORTED] or good.excluded:
        return Phrase(level, "unsure")
    return Phrase(level, "same" if level == Grade.EXACT else "legal")


def _lowest_level(good: Tally) -> Grade | None:
    """Among the legal answers, if there are any."""
    best = Grade.EXACT if good.same else None
    return next((level for level in LEVELS[::-1] if good.differences[level]), best)


def refusals_met(bad: Tally) -> Phrase:
    if bad.excluded and not bad.differing:
        return Phrase(f"{bad.excluded:,} excluded", "unsure")
    if not bad.judged:
        return Phrase("not run", "absent")
    if not bad.differing:
        return Phrase("refused", "same")
    return Phrase(f"{bad.differing:,} missed", "known" if bad.known == bad.differing else "fails")


def summary_of(row: Row, family: str) -> Summary:
    good, bad = (row.tally(family=family, bad_input=flag) for flag in (False, True))
    buckets = row.within(family=family)
    suites = {bucket.suite for bucket, counts in buckets.items() if counts.judged}
    usual = USUAL_SUITES.get(family, [])
    of_usual, declined = len(suites.intersection(usual)), good.differences[Grade.UNSUPPORTED]
    covered = [row.entry.coverage.suites[suite] for suite in suites]
    unjudged = sum(size - judged if size else inf for judged, size in covered)
    partly = unjudged > sum(counts.excluded for b, counts in buckets.items() if b.suite in suites)
    checks = [check for bucket in buckets for check in checks_of(bucket.group)]
    level = level_met(good)
    rest = _lowest_level(good) if level.tone == "fails" else None
    limits = {
        f"rest {rest}": rest is not None and not good.differences[Grade.UNDECIDED],
        f"{declined:,} declined": 0 < declined < good.judged and level.tone != "known",
        f"{of_usual} of {len(usual)} suites": 0 < of_usual < len(usual),
        f"{good.excluded:,} excluded": good.excluded > 0,
        "partly run": bool(
            suites and (partly or good.not_run or bad.not_run or row.entry.missing_shards)
        ),
        "single precision": row.run.precision == "single",
        "no labels": not all(map(row.checked, checks)),
    }
    return Summary(level, refusals_met(bad), [t for t, holds in limits.items() if holds])
