"""What takes several answers to show: that a port draws by its seed, and from the right shape."""

from collections import Counter
from collections.abc import Iterator
from math import floor, log10
from typing import Any

from conformance.operations.search import RANDOM_SEARCH, SAMPLER
from conformance.operations.search.legality.candidates import (
    Space,
    as_key,
    candidate_faults,
    kinds_of,
    spaces_of,
)
from conformance.protocol.case import Answer, Case, Request
from conformance.protocol.family import FollowUp
from conformance.protocol.seeds import seed_fault, under_seeds

DRAWS = 320
RAREST = 10
"""A quarter of a range gets so few of those draws less than once in 10**26 times."""
QUARTERED: dict[str, Any] = {
    "loguniform": {"distribution": "loguniform", "a": 1, "b": 10_000},
    "randint": {"distribution": "randint", "low": 4, "high": 8},
    "uniform": {"distribution": "uniform", "loc": 4, "scale": 4},
}
"""In each, the whole part of a value, or of its logarithm, tells its quarter."""
WIDE: dict[str, Any] = QUARTERED | {
    "randint": {"distribution": "randint", "low": 1, "high": 1_000_000}
}
FITTED = 10
"""A whole search is slow, so it draws few candidates, from many."""


def _sampler_requests(case: Case) -> list[Request]:
    """With the case's kinds of distribution, and with several grids if it has several."""
    if "error" in case.expected:
        return []
    spaces = spaces_of(case.request)
    shared = {kind: QUARTERED[kind] for kind in sorted(kinds_of(spaces))}
    shared |= {name: [0, 1, 2, 3] for name in ("a" if shared else "abcd")}
    halves = [[0, 1], [2, 3]] if len(spaces) > 1 else [[0, 1, 2, 3]]
    large = [shared | {"part": half} for half in halves]
    request = {"op": SAMPLER, "param_distributions": large, "n_iter": DRAWS}
    return under_seeds(request, case.request["random_state"])


def _search_requests(case: Case) -> list[Request]:
    if "error" in case.expected:
        return []
    kinds = kinds_of(spaces_of(case.request))
    alphas = WIDE[min(kinds)] if kinds else list(range(1, 1001))
    request = {
        "op": RANDOM_SEARCH,
        "samples": [[0], [1], [3], [4]],
        "y": [0, 2, 3, 7],
        "cv": 2,
        "scoring": case.request["scoring"],
        "param_distributions": [{"ridge__alpha": alphas}],
        "n_iter": FITTED,
    }
    return under_seeds(request, case.request["random_state"])


def _fault(requests: list[Request], answers: list[Answer]) -> str | None:
    """Only which candidates are drawn counts: shuffling the first of a grid is not enough."""
    drawn = [frozenset(Counter(map(as_key, one["params"])).items()) for one in answers]
    count = requests[0]["n_iter"]
    return seed_fault(requests, drawn, "candidates") or next(
        (
            f"asked to draw {count} candidates, {why}"
            for why in _shape_faults(requests[0], answers[0])
        ),
        None,
    )


def _shape_faults(request: Request, answer: Answer) -> Iterator[str]:
    spaces: list[Space] = spaces_of(request)
    yield from candidate_faults(spaces, answer["params"], request["n_iter"])
    for name in spaces[0] if request["n_iter"] == DRAWS else ():
        values = [candidate[name] for candidate in answer["params"]]
        quarters = Counter(floor(log10(v) if name == "loguniform" else v) % 4 for v in values)
        if (fewest := min(quarters[quarter] for quarter in range(4))) <= RAREST:
            what = f"the {name} distribution" if name in QUARTERED else "a list's values"
            yield f"it took only {fewest} from one quarter of {what}"


SAMPLER_SEEDING = FollowUp(_sampler_requests, _fault)
SEARCH_SEEDING = FollowUp(_search_requests, _fault)
