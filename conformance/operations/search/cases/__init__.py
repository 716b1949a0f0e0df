"""The `search` suite."""

from collections.abc import Iterator
from itertools import count, islice

from conformance.operations import trusted_answer
from conformance.operations.search import GRID, GRID_SEARCH, RANDOM_SEARCH, RANKS, SAMPLER
from conformance.operations.search.cases import candidates, refusals, scores
from conformance.operations.search.fresh import as_draft, drawn_request
from conformance.operations.search.screening import is_robust
from conformance.protocol.case import Draft
from conformance.protocol.draws import SeededDraws

DRAWN = {GRID: 30, SAMPLER: 100, RANKS: 100, GRID_SEARCH: 40, RANDOM_SEARCH: 30}


def drafts() -> Iterator[Draft]:
    for source in (candidates.grids, candidates.samples, scores.tables, scores.searches):
        for op, name, note, fields in source():
            yield as_draft({"id": f"{op}/{name}", "op": op} | fields, note)
    for op, wanted in DRAWN.items():
        draws = SeededDraws(f"search-{op}")
        requests = (drawn_request(draws, op) for _ in count())
        good = (r for r in requests if "error" not in trusted_answer(r) and is_robust(r))
        for number, request in enumerate(islice(good, wanted)):
            yield as_draft({"id": f"{op}/drawn/{number}"} | request, "Drawn at random.")
    for op, kind, fields in refusals.requests():
        yield Draft({"id": f"{op}/refuse/{kind}", "op": op} | fields, "Must be refused.")


DRAFTS = {"search": drafts}
