"""Which cases a run judges."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from conformance.cases.patterns import UNSUPPORTED, Exclusion, matches, matches_id
from conformance.cases.single import in_single_precision
from conformance.cases.store import Fixtures, load_fixtures
from conformance.errors import CannotJudgeError
from conformance.operations import DEFAULT_SUITE, SUITES, needs_labels
from conformance.protocol.case import Case, Precision
from conformance.protocol.versions import minor_version


@dataclass(frozen=True)
class Selection:
    source: Path | None = None
    """A folder or file of cases, in place of the shipped fixtures."""
    suites: Sequence[str] = ()
    """By default `core`, or all of `source`. "all" is every suite but `large`."""
    linkages: Sequence[str] = ()
    ids: Sequence[str] = ()
    """Ids, or patterns with * and ?."""
    smoke: bool = False
    shard: tuple[int, int] | None = None
    sklearn: str | None = None
    """Expect this version's answers in place of the golden ones."""
    labels: bool = True
    """False for a port that returns only a tree."""
    metrics: Sequence[str] = ()
    exclusions: Sequence[Exclusion] = ()
    precision: Precision = "double"


class Chosen(NamedTuple):
    cases: list[Case]
    """Never none."""
    excluded: list[tuple[Exclusion, list[Case]]]
    """Selected but left out, each case under the first exclusion that matches it."""
    fixtures: Fixtures


def select_cases(selection: Selection) -> tuple[list[Case], Fixtures]:
    """The chosen cases, never none, and the fixtures that they were chosen from."""
    cases, _, fixtures = choose(selection)
    return cases, fixtures


def choose(selection: Selection) -> Chosen:
    """Every suite, linkage, metric and pattern must match something, so that no typo goes unseen."""
    if "smoke" in selection.suites:
        if len(selection.suites) > 1:
            raise CannotJudgeError("for the smoke cases of several suites, use --smoke")
        selection = replace(selection, suites=[DEFAULT_SUITE], smoke=True)
    fixtures = _load(selection)
    cases = [case for case in fixtures.cases if case.smoke or not selection.smoke]
    filters = {"linkage": selection.linkages, "metric": selection.metrics}
    for field, values in filters.items():
        cases = [case for case in cases if not values or case.request.get(field) in values]
    if selection.ids:
        cases = [case for case in cases if any(matches_id(case, p) for p in selection.ids)]
    cases = _applicable(cases, selection, fixtures)
    for field, values in filters.items():
        for value in values:
            if not any(case.request.get(field) == value for case in cases):
                raise CannotJudgeError(f"no selected case has the {field} {value!r}")
    for pattern in selection.ids:
        if not any(matches_id(case, pattern) for case in cases):
            raise CannotJudgeError(f"no selected case has an id that matches {pattern!r}")
    for suite in () if "all" in selection.suites else selection.suites:
        if not any(case.suite == suite for case in cases):
            raise CannotJudgeError(f"the other options leave no case of the suite {suite!r}")
    if selection.shard:
        cases = cases[selection.shard[0] - 1 :: selection.shard[1]]
    _check_exclusions(selection.exclusions, fixtures)
    cases, excluded = without_excluded(cases, selection.exclusions)
    if selection.precision == "single":
        cases, unresolved = in_single_precision(cases)
        excluded += unresolved
    if not cases:
        reasons = "; ".join(exclusion.reason for exclusion, _ in excluded)
        raise CannotJudgeError(
            f"every selected case is excluded: {reasons}" if excluded else "no case is selected"
        )
    return Chosen(cases, excluded, fixtures)


def without_excluded(
    cases: list[Case], exclusions: Sequence[Exclusion]
) -> tuple[list[Case], list[tuple[Exclusion, list[Case]]]]:
    excluded = []
    for exclusion in exclusions:
        hit = {c.id: c for c in cases if any(matches(c, p) for p in exclusion.patterns)}
        if hit:
            excluded.append((exclusion, list(hit.values())))
            cases = [case for case in cases if case.id not in hit]
    return cases, excluded


def _check_exclusions(exclusions: Sequence[Exclusion], fixtures: Fixtures) -> None:
    """Against the whole suites, so that a shard or a filter can share the exclusions of all."""
    for pattern in (p for one in exclusions if one.must_match for p in one.patterns):
        if pattern != UNSUPPORTED and not any(matches(case, pattern) for case in fixtures.cases):
            suites = ", ".join(fixtures.hashes)
            raise CannotJudgeError(f"the exclusion {pattern!r} matches no case of {suites}")


def suite_sizes(selection: Selection, fixtures: Fixtures) -> dict[str, int]:
    """By suite, the cases that would be chosen with no filter and no shard."""
    return dict(Counter(case.suite for case in _applicable(fixtures.cases, selection, fixtures)))


def _applicable(cases: list[Case], selection: Selection, fixtures: Fixtures) -> list[Case]:
    if selection.sklearn:
        cases = _for_version(cases, selection.sklearn, fixtures)
    return [case for case in cases if selection.labels or not needs_labels(case)]


def _load(selection: Selection) -> Fixtures:
    named = [suite for suite in selection.suites if suite != "all"]
    if "all" in selection.suites:
        wanted = None if selection.source else [s for s in SUITES if not SUITES[s].large] + named
    else:
        wanted = named or (None if selection.source else [DEFAULT_SUITE])
    fixtures = load_fixtures(selection.source, wanted)
    for suite in named:
        if suite not in fixtures.hashes:
            hint = (
                f" in {selection.source}"
                if selection.source
                else f"; choose from {', '.join(SUITES)}, smoke, all"
            )
            raise CannotJudgeError(f"there is no suite {suite!r}{hint}")
    return fixtures


def _for_version(cases: list[Case], version: str, fixtures: Fixtures) -> list[Case]:
    """Cases that the version cannot answer are left out."""
    builds = (
        [*fixtures.manifest.other_versions, fixtures.manifest.golden] if fixtures.manifest else []
    )
    recorded = [minor_version(build.sklearn) for build in builds]
    if minor_version(version) not in recorded:
        raise CannotJudgeError(
            f"these fixtures do not record scikit-learn {version}; "
            f"they record {', '.join(recorded) or 'no version'}"
        )
    answered = (case.for_version(minor_version(version)) for case in cases)
    return [case for case in answered if "unsupported" not in case.expected]
