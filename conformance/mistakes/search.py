"""Find cases for mistakes that have none yet: `python -m conformance.mistakes.search`.

Each gets a smallest witness. One that mostly moves last bits also gets cases in which it changes
the tree, so that it shows at every level short of `valid`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import msgspec

from conformance.cases.model import Case, Draft, Request
from conformance.cases.store import load_fixtures
from conformance.datasets.ties import tie_density
from conformance.files import write_file
from conformance.fuzz.fresh import fresh_batch
from conformance.fuzz.shrink import complexity, shrink
from conformance.mistakes.catalogue import CATALOGUE
from conformance.mistakes.mistake import Mistake, Stage
from conformance.mistakes.replay import FaultyReference
from conformance.mistakes.strength import ENOUGH, catching_cases
from conformance.operations import reference_answer
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases.searched import SEARCHED, Searched, read_searched

BATCHES = 40
LARGEST = 40


def search(mistake: Mistake, known: Sequence[Case]) -> Iterator[Draft]:
    starts = islice(catching_cases(mistake, known), ENOUGH)
    if shrunk := [_shrunk(mistake, case, catching_cases) for case in starts]:
        note = f"A smallest witness of {mistake.name}."
        yield _draft(min(shrunk, key=complexity), f"witness/{mistake.name}", note)
    if (
        mistake.suite == "core"
        and mistake.stage == Stage.RESULT
        and mistake.topic in ("Rounding", "Distances")
    ):
        linkages = mistake.only or LINKAGES
        fresh = (case for n in range(BATCHES) for case in fresh_batch(0, n, linkages)[::2])
        for number, case in enumerate(islice(_changing_the_tree(mistake, fresh), ENOUGH), 1):
            note = f"With {mistake.name}, this tree changes, and not only its heights."
            yield _draft(
                _shrunk(mistake, case, _changing_the_tree),
                f"rounding/{mistake.name}-{number}",
                note,
            )


def _changing_the_tree(mistake: Mistake, cases: Iterable[Case]) -> Iterator[Case]:
    port = FaultyReference([mistake])
    for case in cases:
        if port.answer(case.request).get("children") not in (None, case.expected["children"]):
            yield case


def _shrunk(
    mistake: Mistake, start: Case, among: Callable[[Mistake, list[Case]], Iterator[Case]]
) -> Request:
    def fails(request: Request) -> bool:
        case = Case(suite=mistake.suite, request=request, expected=reference_answer(request))
        return "children" in case.expected and _can_be_asked(case) and any(among(mistake, [case]))

    def first_failing(requests: Sequence[Request]) -> int | None:
        return next((i for i, request in enumerate(requests) if fails(request)), None)

    return shrink(start.request, first_failing)


def _can_be_asked(case: Case) -> bool:
    """Not a graph whose last bits are an accident, nor an early stop that scikit-learn fails on."""
    request = case.request
    whole = all(value % 1 == 0 for row in request["samples"] for value in row)
    no_merge = request.get("compute_full_tree") is False and request["n_clusters"] == case.size
    return "connectivity" not in request or (whole and not no_merge)


def _draft(request: Request, name: str, note: str) -> Draft:
    density = (
        round(tie_density(request["samples"]), 3) if request["metric"] != "precomputed" else None
    )
    return Draft(request | {"id": f"{request['linkage']}/{name}"}, note, tie_density=density)


def main() -> None:
    cases = load_fixtures(suites=("core", "metrics", "graph")).cases
    usable = [
        c for c in cases if "children" in c.expected and c.size <= LARGEST and _can_be_asked(c)
    ]
    usable.sort(key=lambda case: case.size)
    entries = read_searched()
    done = {entry.mistake for entry in entries}
    for mistake in CATALOGUE:
        if mistake.name not in done:
            entries += [Searched(mistake.suite, mistake.name, d) for d in search(mistake, usable)]
            write_file(SEARCHED, msgspec.json.Encoder().encode_lines(entries))


if __name__ == "__main__":
    main()
