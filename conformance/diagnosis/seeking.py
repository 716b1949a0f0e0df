"""Which mistakes to try on a group, on which part of its answers, and in which order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from conformance.diagnosis.naming import Named, Search, Tiers
from conformance.diagnosis.observations import Group
from conformance.diagnosis.replays import Mistakes, Replays
from conformance.diagnosis.trials import Trials
from conformance.protocol.mistake import GENERATED, Mistake
from conformance.protocol.probing import Comparison, Location


@dataclass
class Sought:
    found: Mistakes = ()
    alternatives: dict[Mistake, Mistakes] = field(default_factory=dict)
    undecided: Mistakes = ()
    """Mistakes that fit, on too few cases to name one."""

    def rivals(self, mistake: Mistake) -> list[str]:
        names = dict.fromkeys(other.name for other in self.alternatives.get(mistake, ()))
        return [name for name in names if name != mistake.name]

    def add(self, named: Named) -> None:
        self.found += named.mistakes
        if named.mistakes:
            self.alternatives[self.found[-1]] = named.alternatives
        else:
            self.undecided += named.alternatives


def catalogued(group: Group) -> list[Mistake]:
    """A mistake of another suite cannot show, unless that is the family's first."""
    first = group.family.suites[0].name
    own = (m for m in group.family.mistakes if m.suite == first or group.suite != first)
    return [mistake for mistake in own if mistake.affects(group.name)]


def seek_all(
    groups: Sequence[Group], locations: Sequence[Location], replays: Sequence[Replays]
) -> list[Sought]:
    """A fault is found most easily where it is alone, and is then tried first in the other groups."""
    sought = [Sought() for _ in groups]
    order = sorted(range(len(groups)), key=lambda n: len(locations[n].located))
    for is_again, n in product((False, True), order):
        elsewhere = [mistake for other in sought for mistake in other.found]
        has_news = {m.name for m in elsewhere} - {m.name for m in sought[n].found}
        if not is_again or (has_news and replays[n].ran_out):
            anew = _seek(groups[n], locations[n], elsewhere, replays[n])
            sought[n] = max(anew, sought[n], key=lambda one: len(one.found))
    _agree(sought)
    return sought


def _seek(
    group: Group, location: Location, elsewhere: Sequence[Mistake], replays: Replays
) -> Sought:
    """Among mistakes that fit alike, one that was named `elsewhere` is preferred."""
    located, sought = location.located, Sought()
    known = sorted(catalogued(group), key=lambda mistake: mistake.stage not in located)
    names, met = {m.name for m in elsewhere}, {m.stage for m in elsewhere}

    def tiers(tried: Iterable[str], suspected: Sequence[str]) -> Tiers:
        stages = [stage for stage in tried if stage not in location.unsteady]
        varied = (m for s in stages if s in {*suspected, *met} for m in group.family.variants(s))
        generated = [
            m for m in varied if m.affects(group.name) and (m.stage in suspected or m.name in names)
        ]
        plain = [mistake for mistake in known if mistake.stage in stages]
        again = [m for m in dict.fromkeys(elsewhere) if m.stage in stages and _can_show(m, group)]
        kin = [m for m in plain + generated if m.name in names and m not in again]
        others = ([m for m in some if m.name not in names] for some in (plain, generated))
        return [again, kin, *others]

    def part_by_part(whole: Comparison, trials: Trials, at: list[str]) -> bool:
        before = sought.found
        for part in (one for one in location.comparisons if one.stages == whole.stages):
            stages = part.tried or part.stages
            search = Search(trials if part is whole else Trials(part, replays), sought.found)
            sought.add(search.run(tiers(stages, stages if part.is_telling else at)))
        return sought.found != before

    # The last stages are the cheapest to replay, so they come before the budget can run out.
    for whole in (one for one in reversed(location.comparisons) if one.is_counted):
        trials = Trials(whole, replays)
        search, others = Search(trials, ()), [s for s in whole.stages if s not in located]
        at = [stage for stage, _ in located.most_common() if stage in whole.stages]
        # One mistake that gives every answer is the best evidence, so that is sought first.
        is_one = len(at) == 1 or any(located[s] < located[at[0]] / 10 for s in at[1:2])
        likeliest = tiers(whole.stages, at[:is_one])
        named = search.at_some_sizes(likeliest, small=True)
        if not named.mistakes:
            named = search.run(likeliest, alone=True)
        if trials.differing and not named.is_perfect:
            if part_by_part(whole, trials, at) or not location.shown.keys().isdisjoint(at):
                continue
            named = search.at_some_sizes(likeliest, small=False)
            if not named.mistakes:  # The answers may have pointed to the wrong stage.
                named = search.run(tiers(others, others)[-1:], alone=True)
        sought.add(named)
    return sought


def _can_show(mistake: Mistake, group: Group) -> bool:
    return mistake.affects(group.name) or mistake.topic == GENERATED


def _agree(groups: Sequence[Sought]) -> None:
    """Of the mistakes that fit a group alike, take the one that fits the most groups."""
    fitting = [[(m, *one.alternatives.get(m, ())) for m in one.found] for one in groups]
    votes = Counter(n for own in fitting for n in {m.name for tied in own for m in tied})
    for one, own in zip(groups, fitting, strict=True):
        one.alternatives = {max(tied, key=lambda m: votes[m.name]): tied for tied in own}
        one.found = tuple(one.alternatives)
