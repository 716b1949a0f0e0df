"""The worst grade that passes, which may differ by suite and by linkage or operation."""

from collections.abc import Mapping
from typing import NamedTuple

from conformance.protocol.verdicts import Grade


class Levels(NamedTuple):
    default: Grade = Grade.EXACT
    named: Mapping[str, Grade] = {}
    """By "SUITE/GROUP", by group or by suite. The first of those that is there holds."""

    def of(self, suite: str, group: str) -> Grade:
        names = f"{suite}/{group}", group, suite
        return next((self.named[name] for name in names if name in self.named), self.default)
