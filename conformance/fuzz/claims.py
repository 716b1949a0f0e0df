"""What a port claims, applied to fresh cases, which belong to no stored suite."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from conformance.cases.patterns import UNSUPPORTED, Exclusion, matches
from conformance.cases.single import in_single_precision
from conformance.protocol.case import Case, Precision
from conformance.protocol.verdicts import Grade
from conformance.results.levels import Levels
from conformance.results.model import CaseResult


@dataclass(frozen=True)
class Claims:
    levels: Levels = field(default_factory=Levels)
    exclusions: Sequence[Exclusion] = ()
    precision: Precision = "double"

    def judged(self, case: Case, suite: str) -> Case | None:
        """The case as the port is judged on it, or None if it is left out."""
        named = replace(case, suite=suite)
        if any(matches(named, pattern) for one in self.exclusions for pattern in one.patterns):
            return None
        kept = in_single_precision([case])[0] if self.precision == "single" else [case]
        return next(iter(kept), None)

    def excuses(self, result: CaseResult) -> bool:
        declined = result.grade == Grade.UNSUPPORTED
        return declined and any(UNSUPPORTED in one.patterns for one in self.exclusions)

    def fails(self, result: CaseResult, suite: str) -> bool:
        return not (self.excuses(result) or result.passes(self.levels.of(suite, result.group)))
