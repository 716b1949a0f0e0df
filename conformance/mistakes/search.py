"""Find cases for mistakes that too few catch: `python -m conformance.mistakes.search`.

They are shrunk, and kept in the family's folder so that they never move.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec

from conformance.cases.drafts import Searched, read_searched, searched_path
from conformance.cases.store import load_fixtures
from conformance.files import write_file
from conformance.fuzz.fresh import fresh_cases
from conformance.fuzz.shrink import shrink
from conformance.mistakes.strength import ENOUGH, catching_cases, smallest_catches
from conformance.operations import FAMILY_OF_SUITE, SUITES, group_of
from conformance.protocol.case import Case, Draft
from conformance.protocol.mistake import Mistake

TRIES = 10_000


def witnesses(mistake: Mistake) -> Iterator[Draft]:
    def first_failing(cases: Sequence[Case]) -> int | None:
        return next(
            (i for i, case in enumerate(cases) if any(catching_cases(mistake, [case]))), None
        )

    fresh = islice(fresh_cases(mistake.suite, "search", {}), TRIES)
    in_suite = (msgspec.structs.replace(case, suite=mistake.suite) for case in fresh)
    for number, found in enumerate(islice(catching_cases(mistake, in_suite), ENOUGH), 1):
        case = shrink(found, first_failing)
        name = f"{group_of(case.request)}/witness/{mistake.name}-{number}"
        yield Draft(case.request | {"id": name}, f"A witness of {mistake.name}.", case.tolerance)


def main() -> None:
    for suite in (name for name, suite in SUITES.items() if not suite.large):
        family = FAMILY_OF_SUITE[suite]
        for mistake, found in smallest_catches(suite, load_fixtures(suites=[suite]).cases).items():
            entries = read_searched(family)
            if len(found) < ENOUGH and all(entry.mistake != mistake.name for entry in entries):
                drafts = list(witnesses(mistake))
                print(f"{mistake.name}: {len(drafts)} found")
                entries += [Searched(suite, mistake.name, draft) for draft in drafts]
                write_file(searched_path(family), msgspec.json.Encoder().encode_lines(entries))


if __name__ == "__main__":
    main()
