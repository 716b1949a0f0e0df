"""Naming the mistakes behind bad input that got an answer, and good input that got none."""

from collections import Counter
from collections.abc import Iterable

from conformance.diagnosis.examined import Examined
from conformance.diagnosis.observations import Group, is_bad_input, is_handled
from conformance.diagnosis.replays import Mistakes, Replays
from conformance.diagnosis.seeking import catalogued
from conformance.diagnosis.traits import class_of
from conformance.diagnosis.trials import SAMPLE, SMALL
from conformance.protocol.family import REFUSALS
from conformance.protocol.mistake import Mistake, shown_mistake
from conformance.protocol.probing import Observation
from conformance.text import one_line

MOST_LISTED = 6


def credit_refusals(examined: Examined, replays: Replays) -> None:
    group, found, left = examined.group, examined.sought.found, []

    def credit(named: dict[Mistake, list[Observation]]) -> None:
        for mistake, own in named.items():
            for one in own:
                examined.credit(one, [mistake], [*examined.left[one.case.id]])

    for one in _mishandled(group):
        if causes := [mistake for mistake in found if _breaks(replays, (mistake,), one)]:
            credit({causes[0]: [one]})
        elif REFUSALS in examined.left[one.case.id] or not is_bad_input(one):
            left.append(one)
    is_all = len(left) == len(group.differing)
    candidates = [mistake for mistake in catalogued(group) if mistake.stage == REFUSALS or is_all]
    credit(_name_refusals(group, left, candidates, replays))
    credit(_name_classes(group, [one for one in left if REFUSALS in examined.left[one.case.id]]))
    # Failures of no class, beside a fault that spoils many answers or all of these, are its doing.
    rest = [o for o in left if REFUSALS in examined.left[o.case.id] and not is_bad_input(o)]
    if rest and (stage := _spoiling(examined, rest, replays)):
        for one in rest:
            examined.move(one, [REFUSALS], stage)


def _spoiling(examined: Examined, failed: list[Observation], replays: Replays) -> str | None:
    for mistake in examined.sought.found:
        if all(replays.answer((mistake,), one) != one.case.expected for one in failed):
            return mistake.stage
    unnamed = Counter(s for stages in examined.left.values() for s in sorted(stages - {REFUSALS}))
    return next((stage for stage, count in unnamed.most_common(1) if count > len(failed)), None)


def _mishandled(group: Group) -> list[Observation]:
    return [one for one in group.differing if not is_handled(one, one.answer)]


def _breaks(replays: Replays, mistakes: Mistakes, one: Observation) -> bool:
    replayed = replays.answer(mistakes, one)
    return replayed is not None and not is_handled(one, replayed)


def _contradicts(replays: Replays, mistake: Mistake, one: Observation) -> bool:
    """A mistake of another stage must also leave the port's exact answers as they are."""
    if mistake.stage == REFUSALS or is_bad_input(one) or one.answer is not one.case.expected:
        return _breaks(replays, (mistake,), one)
    return replays.answer((mistake,), one) not in (None, one.answer) and not one.case.tolerance


def _name_refusals(
    group: Group, left: list[Observation], candidates: Iterable[Mistake], replays: Replays
) -> dict[Mistake, list[Observation]]:
    """These mistakes do not interact, so each is kept if the port fails wherever it would."""
    good = [one for one in group.seen if not is_bad_input(one)]
    if not left or (good and not group.answered):
        return {}  # A port that answers nothing would fit every one of them.
    small = [one for one in group.answered if one.case.size <= SMALL]
    sound = [one for one in group.seen if is_bad_input(one) and is_handled(one, one.answer)]
    sound += [one for one in small if one.case.smoke] + small[:: len(small) // SAMPLE + 1]
    fitting: dict[Mistake, list[Observation]] = {}
    glance = [one for one in left if is_bad_input(one)]
    unanswered = [one for one in left if not is_bad_input(one)]
    cheap = [one for one in unanswered if one.case.size <= SMALL] or unanswered
    glance += cheap[:: len(cheap) // 6 + 1]
    for mistake in candidates:
        if any(_breaks(replays, (mistake,), one) for one in glance) and not any(
            _contradicts(replays, mistake, one) for one in sound
        ):
            fitting[mistake] = [one for one in left if _breaks(replays, (mistake,), one)]
    named: dict[Mistake, list[Observation]] = {}
    taken: set[str] = set()
    for mistake in sorted(fitting, key=lambda mistake: -len(fitting[mistake])):
        if own := [one for one in fitting[mistake] if one.case.id not in taken]:
            named[mistake] = own
            taken.update(one.case.id for one in own)
    if 2 * sum(one.case.id in taken for one in unanswered) >= len(unanswered):
        return named
    # A port that fails on much good input fails, by chance, wherever some narrow mistake would.
    return {mistake: own for mistake, own in named.items() if all(map(is_bad_input, own))}


def kinds_of(bad: Iterable[Observation]) -> str:
    kinds = list(dict.fromkeys(one_line(one.case.id.rpartition("/")[2]) for one in bad))
    return ", ".join(kinds[:MOST_LISTED]) + ", and others" * (len(kinds) > MOST_LISTED)


def _name_classes(group: Group, left: list[Observation]) -> dict[Mistake, list[Observation]]:
    """By the input itself: each kind of bad input, and a class of good input that all fails."""
    named: dict[Mistake, list[Observation]] = {}
    if not group.answered:
        return named
    if bad := [one for one in left if is_bad_input(one) and "/refuse/" in one.case.id]:
        fates = sorted({"gets an answer" if one.answer else "crashes it" for one in bad})
        cause = f"Some bad input is not refused. It {' or '.join(fates)}: {kinds_of(bad)}."
        fix = "Check for that input first, and reply with an error."
        named[shown_mistake(REFUSALS, cause, fix)] = bad
    good = [one for one in left if not is_bad_input(one)]
    if good and (which := class_of([o.case for o in good], [o.case for o in group.answered])):
        fate = "is refused" if "error" in good[0].answer else "crashes it"
        cause = f"Input with {which} {fate}."
        named[shown_mistake(REFUSALS, cause, "Answer it, since scikit-learn does.")] = good
    return named
