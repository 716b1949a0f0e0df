"""The diagnosis in sentences: where the port departs, what is right, and what reproduces it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from conformance.diagnosis.examined import Examined
from conformance.protocol.mistake import SHOWN, Mistake
from conformance.results.model import Departure
from conformance.text import counted

MOST_LISTED = 4


def findings_of(
    examined: Sequence[Examined], stages: Sequence[Departure], *, is_explained: bool
) -> list[str]:
    """Groups with the same finding share a line. `is_explained` by an older scikit-learn."""
    has_suites = len({(one.group.family, one.group.suite) for one in examined}) > len(
        {one.group.family for one in examined}
    )
    names: dict[str, list[str]] = {}
    for kind in (_right, _named, *(() if is_explained else (_unnamed,))):
        for one in examined:
            name = f"{one.group.name} in {one.group.suite}" if has_suites else one.group.name
            for finding in kind(one):
                names.setdefault(finding, []).append(name)
    by_stage = groupby(stages, key=lambda one: (one.stage, one.section))
    return [
        *(_departs(list(some)) for _, some in by_stage),
        *(f"{', '.join(groups)}: {finding}" for finding, groups in names.items()),
    ]


def _departs(departures: list[Departure]) -> str:
    first, total = departures[0], sum(one.cases for one in departures)
    shared = [trait for trait in first.shared if all(trait in one.shared for one in departures)]
    clauses = [
        f"departs at {first.stage} in {counted(total, 'case')}",
        first.evidence,
        *([f"all have {' and '.join(shared)}"] if shared else []),
        f"see docs/{first.section}",
    ]
    return f"{', '.join(one.group for one in departures)}: {'; '.join(clauses)}"


def _right(examined: Examined) -> Iterator[str]:
    if right := [stage for stage in examined.location.right if not examined.at(stage)]:
        yield f"right at {', '.join(right)}"


def _named(examined: Examined) -> Iterator[str]:
    differing, mistakes = len(examined.group.differing), list(examined.credited)
    if len(mistakes) == 1 and mistakes[0].topic != SHOWN and not any(examined.left.values()):
        subject = f"all {differing:,} differing answers are" if differing > 1 else "the answer is"
        fix = mistakes[0].fix
        yield f"{subject} reproduced by {_name(examined, mistakes[0])}; {fix[0].lower()}{fix[1:-1]}"
        return
    for stage in dict.fromkeys(mistake.stage for mistake in mistakes):
        at, left = examined.at(stage), examined.left_at(stage)
        own = [mistake for mistake in mistakes if mistake.stage == stage]
        named = " + ".join(_name(examined, mistake) for mistake in own)
        if len(at) == len(left):
            yield f"the probes of {stage}, but no whole answer, are reproduced by {named}"
            continue
        skipped = sum(one.case.id in examined.not_replayed for one in left)
        share = f"{len(at) - len(left):,} of {len(at):,}" if left else f"all {len(at):,}"
        rest = f"; {len(left):,} left" * bool(left) + f" ({skipped:,} not replayed)" * bool(skipped)
        verb = "show" if own[0].topic == SHOWN else "reproduced by"
        yield f"at {stage}, {share} {verb} {named}{rest}"


def _unnamed(examined: Examined) -> Iterator[str]:
    named = {mistake.stage for mistake in examined.credited}
    stages = [s.name for s in examined.group.family.stages if examined.left_at(s.name)]
    if unplaced := sum(not some for some in examined.location.stages.values()):
        yield f"beside its other faults, {counted(unplaced, 'answer')} cannot be placed at a stage"
    if examined.cut_short and stages:
        yield "the budget of work ran out before all was tried; --effort 4 gives four times as much"
    elif unnamed := [stage for stage in stages if stage not in named]:
        if fitting := [mistake.name for mistake in examined.sought.undecided]:
            yield f"too few answers differ to name a mistake; they fit {_listed(fitting)}"
        else:
            yield f"no known mistake reproduces the answers at {', '.join(unnamed)}"


def _name(examined: Examined, mistake: Mistake) -> str:
    others = examined.sought.rivals(mistake)
    return f"{mistake.name} (on these cases, also by {_listed(others)})" if others else mistake.name


def _listed(names: Sequence[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:MOST_LISTED]) + ", ..." * (len(names) > MOST_LISTED)
