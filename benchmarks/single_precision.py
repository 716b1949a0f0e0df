"""Which catalogued mistakes a gate still catches under --precision single, as Markdown.

From the repository's root: python -m benchmarks.single_precision [SUITE...]
"""

import sys
from collections import defaultdict

from conformance.cases.selection import Selection, select_cases
from conformance.mistakes.strength import smallest_catches
from conformance.operations import FAMILY_OF_SUITE, SUITES
from conformance.reports.markup import table


def main(suites: list[str]) -> None:
    rows, missed = (
        [["suite", "cases kept", "mistakes", "caught"]],
        defaultdict[str, list[str]](list),
    )
    for suite in suites or [name for name in SUITES if not SUITES[name].large]:
        cases, fixtures = select_cases(Selection(suites=[suite], precision="single"))
        catches = smallest_catches(suite, cases)
        caught = sum(map(bool, catches.values()))
        rows.append(
            [suite, f"{len(cases):,} of {len(fixtures.cases):,}", str(len(catches)), str(caught)]
        )
        for mistake in (mistake for mistake, found in catches.items() if not found):
            missed[f"{FAMILY_OF_SUITE[suite].title}: {mistake.topic}"].append(mistake.name)
    print(table(rows), end="\n\n")
    print(table([["topic", "not caught"], *([t, ", ".join(names)] for t, names in missed.items())]))


if __name__ == "__main__":
    main(sys.argv[1:])
