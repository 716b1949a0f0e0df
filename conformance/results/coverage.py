"""How much of each suite a verdict rests on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.results.model import Run
from conformance.text import counted

FIRST_SUITES = {
    "6190b1dcf4998a5a": 3184,
    "1044fe6ee12d62df": 1712,
    "169c4fd354ef8fb7": 1583,
    "b7a84b86a6db398d": 522,
    "e2edbe85cf622c88": 122,
    "03aa470e7ba6acf9": 12,
}
"""The first release's results do not record a suite's size, so here it is by the suite's hash."""
NAMED = 3


@dataclass(frozen=True)
class Coverage:
    suites: dict[str, tuple[int, int | None]]
    """By suite, the cases that were judged, and how many it has if that is known."""
    excluded: int = 0

    @property
    def whole(self) -> bool:
        sizes = self.suites.values()
        return not self.excluded and all(n is not None and judged >= n for judged, n in sizes)

    def __str__(self) -> str:
        """As in "all of core, graph; 11 of 340 cases of scores"."""
        whole, parts = [], []
        for suite, (judged, size) in self.suites.items():
            if size is None:
                parts.append(f"{counted(judged, 'case')} of {suite}")
            elif judged < size:
                parts.append(f"{judged:,} of {counted(size, 'case')} of {suite}")
            else:
                whole.append(suite)
        if len(parts) > NAMED + 1:
            judged = sum(count for suite, (count, _) in self.suites.items() if suite not in whole)
            parts = [f"part of {len(parts)}{' other' * bool(whole)} suites ({judged:,} cases)"]
        parts += [f"{self.excluded:,} excluded"] * bool(self.excluded)
        return "; ".join([f"all of {', '.join(whole)}"] * bool(whole) + parts)

    @property
    def brief(self) -> str:
        """Short enough for a badge."""
        few = len(self.suites) <= NAMED
        names = ", ".join(self.suites) if few else counted(len(self.suites), "suite")
        excluded = f", {self.excluded:,} excluded" * bool(self.excluded)
        return names if self.whole else f"part of {names}{excluded}"


def coverage_of(parts: Sequence[Run]) -> Coverage:
    """Of each suite as its newest run had it: cases of older fixtures do not make it whole."""
    newest = {case.suite: part for part in parts for case in part.cases}
    judged = Counter(
        case.suite
        for part in parts
        for case in part.cases
        if part.fixtures.get(case.suite) == newest[case.suite].fixtures.get(case.suite)
    )
    suites = {suite: (judged[suite], _size(run, suite)) for suite, run in newest.items()}
    return Coverage(suites, sum(len(part.excluded_cases) for part in parts))


def _size(run: Run, suite: str) -> int | None:
    if run.suite_sizes:
        return run.suite_sizes.get(suite)
    return FIRST_SUITES.get(run.fixtures.get(suite, "")[:16])
