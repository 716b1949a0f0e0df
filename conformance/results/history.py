"""All the runs of one adapter on one platform, and where each case stands after them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec

from conformance.protocol.verdicts import Checks
from conformance.results.entry import Entry
from conformance.results.model import CaseResult, NotRun, Run

Key = tuple[str, str]


@dataclass(eq=False)
class _Stored:
    run: Run
    file: str
    order: tuple[str, int]
    """By starting time, and then as the files were given."""


class _Place(NamedTuple):
    stored: _Stored
    position: int

    @property
    def case(self) -> CaseResult:
        return self.stored.run.cases[self.position]

    @property
    def fails(self) -> bool:
        return not (self.case.known or self.case.passes(self.stored.run.level_of(self.case)))


class History:
    """Add every run before reading `entries` or `current`."""

    def __init__(self) -> None:
        self._stored: list[_Stored] = []
        self._newest: defaultdict[Key, dict[bool, _Place]] = defaultdict(dict)
        """By case, its newest result with labels checked, and its newest without."""
        self._grades: dict[CaseResult, CaseResult] = {}

    def add(self, run: Run, file: str) -> None:
        """Of a result that a later one replaces only the grade is kept, so memory stays flat."""
        run = msgspec.structs.replace(run, cases=list(run.cases))
        stored = _Stored(run, file, (run.started, len(self._stored)))
        self._stored.append(stored)
        for position, case in enumerate(run.cases):
            place, newest = _Place(stored, position), self._newest[case.key]
            held = newest.setdefault(run.labels_checked, place)
            if held is not place:
                older, newest[run.labels_checked] = sorted((held, place), key=_when)
                bare = msgspec.structs.replace(
                    older.case, checks=Checks(), digest="", reason="", stderr="", evidence=None
                )
                older.stored.run.cases[older.position] = self._grades.setdefault(bare, bare)

    @cached_property
    def entries(self) -> list[Entry]:
        """Oldest first, with shards and suites that were run apart joined.

        Joined from the newest back, so that the newest is whole even if an older one lacks a part.
        """
        entries: list[Entry] = []
        taken: set[Key] = set()
        for stored in sorted(self._stored, key=lambda stored: stored.order, reverse=True):
            run = stored.run
            keys = {case.key for case in run.cases} | {case.key for case in run.not_run}
            keys |= {case.key for case in run.excluded_cases}
            apart = bool(keys and taken) and taken.isdisjoint(keys)
            if not (apart and all(_same_build(run, part) for part in entries[-1].parts)):
                entries.append(Entry([], []))
                taken = set()
            taken |= keys
            entries[-1].parts.insert(0, run)
            entries[-1].files.insert(0, stored.file)
            if run.shard:
                divided = run.shard[1], tuple(sorted(run.fixtures))
                entries[-1].shards.setdefault(divided, set()).add(run.shard[0])
        return entries[::-1]

    @cached_property
    def current(self) -> Entry:
        """Every case that any run selected, with its last result, in the run that gave it."""
        ordered = sorted(self._stored, key=lambda stored: stored.order)
        places = {key: _deciding(list(found.values())) for key, found in self._newest.items()}
        skipped: dict[Key, tuple[_Stored, NotRun]] = {}
        for stored in ordered:
            for case in stored.run.not_run or _all_if_never_started(stored.run, places):
                # A pass does not outlast a later run that broke off before it. A failure does.
                place = places.get(case.key)
                if place is None or (_when(place) < stored.order and not place.fails):
                    skipped[case.key] = stored, case
        excluded = {
            case.key: stored
            for stored in ordered
            for case in stored.run.excluded_cases
            if case.key not in places or _when(places[case.key]) < stored.order
            if case.key not in skipped or skipped[case.key][0].order < stored.order
        }
        skipped = {key: found for key, found in skipped.items() if key not in excluded}
        unjudged = skipped.keys() | excluded.keys()
        parts, files, sources = [], [], set()
        for stored in ordered:
            cases = [
                case
                for case in stored.run.cases
                if places[case.key].stored is stored and case.key not in unjudged
            ]
            not_run = [case for source, case in skipped.values() if source is stored]
            left_out = {key for key, source in excluded.items() if source is stored}
            if cases or not_run or left_out or stored is ordered[-1]:
                parts.append(_narrowed(stored.run, cases, not_run, left_out))
                files.append(stored.file)
                sources.add(id(stored.run))
        used = [e for e in self.entries[::-1] if any(id(part) in sources for part in e.parts)]
        return Entry(parts, files, max(used, key=lambda entry: entry.missing_shards).shards)


def _when(place: _Place) -> tuple[str, int]:
    return place.stored.order


def _deciding(places: list[_Place]) -> _Place:
    """The newer, but a run that left out the labels cannot clear a failure found with them."""
    older, newer = min(places, key=_when), max(places, key=_when)
    return older if older.stored.run.labels_checked and older.fails and not newer.fails else newer


def _all_if_never_started(run: Run, places: dict[Key, _Place]) -> list[NotRun]:
    cases = () if run.cases else (place.case for place in places.values())
    return [NotRun(case.id, case.suite, case.group) for case in cases]


def _narrowed(run: Run, cases: list[CaseResult], not_run: list[NotRun], excluded: set[Key]) -> Run:
    """Without the remarks on cases that later runs have settled."""
    part = msgspec.structs.replace(run, cases=cases, not_run=not_run)
    part.excluded = [
        msgspec.structs.replace(one, cases=still)
        for one in run.excluded
        if (still := [case for case in one.cases if case.key in excluded])
    ]
    if run.not_run and not not_run:
        part.stopped = ""
    if len(cases) < len(run.cases) and not part.failures():
        part.stages, part.diagnoses, part.findings = [], [], []
    return part


def _same_build(one: Run, other: Run) -> bool:
    """The same scikit-learn, if any, on the same fixtures."""
    same_fixtures = all(other.fixtures.get(suite, h) == h for suite, h in one.fixtures.items())
    return one.build == other.build and same_fixtures
