"""Requests of the diagnosis's own making, and the parts of an answer that it compares."""

from collections.abc import Generator
from typing import Any

import msgspec

from conformance.operations.agglomerative.reference import ANSWERS
from conformance.protocol.case import Answer, Case, Request
from conformance.protocol.comparison import digest_of
from conformance.protocol.probing import Observation
from conformance.protocol.substitution import replaced
from conformance.standalone.wire import to_wire

Rows = list[list[float]]


class Questions:
    """For one linkage. Each is asked once, in the next round after it is added."""

    def __init__(self, linkage: str) -> None:
        self.linkage = linkage
        self._requests: dict[bytes, Request] = {}
        self._answers: dict[bytes, Answer] = {}

    def add(
        self, samples: Rows, metric: str = "euclidean", threshold: float | None = None
    ) -> bytes:
        cut = {"n_clusters": 2} if threshold is None else {"distance_threshold": threshold}
        key = msgspec.json.encode([samples, metric, threshold])
        fields = {"samples": samples, "linkage": self.linkage, "metric": metric} | cut
        self._requests[key] = {"op": "agglomerative"} | fields
        return key

    def ask(self) -> Generator[list[Request], list[Answer]]:
        if new := [key for key in self._requests if key not in self._answers]:
            answers = yield [self._requests[key] for key in new]
            self._answers.update(zip(new, answers, strict=True))

    def answer(self, key: bytes) -> Answer:
        return self._answers.get(key, {})

    def height(self, key: bytes) -> float | None:
        """Of the only merge of two samples."""
        heights = heights_of(self.answer(key))
        return heights[0] if heights and len(heights) == 1 else None

    def observed(self, keys: list[bytes]) -> list[Observation]:
        """Those that both the port and the reference answer."""
        seen = []
        with replaced([]):  # In plain code, which waits for no compiler.
            for key in filter(self.answer, dict.fromkeys(keys)):
                request = self._requests[key]
                fields = {name: value for name, value in request.items() if name != "op"}
                try:
                    expected = to_wire(ANSWERS["agglomerative"](**fields))
                except ValueError:
                    continue
                case = Case(request=request | {"id": f"probe/{digest_of(key)}"}, expected=expected)
                seen.append(Observation(case, self.answer(key)))
        return seen


def heights_of(answer: Answer) -> list[float] | None:
    """None unless they are a list of numbers."""
    heights = answer.get("distances")
    if not isinstance(heights, list):
        return None
    numbers = [float(h) for h in heights if type(h) in (float, int) and abs(h) < 2.0**1023]
    return numbers if len(numbers) == len(heights) else None


def tree_of(answer: Answer) -> list[Any]:
    return [answer.get("children"), heights_of(answer)]


def children_of(answer: Answer) -> Any:
    return answer.get("children")


def sorted_heights(answer: Answer) -> list[float]:
    return sorted(heights_of(answer) or [])


def is_tree(answer: Answer, n: int) -> bool:
    """Whether its rows use each node once, and only after it exists."""
    rows = answer.get("children")
    if not isinstance(rows, list) or len(rows) != n - 1:
        return False
    used: set[int] = set()
    for created, row in enumerate(rows, n):
        if not isinstance(row, list) or len(row) != 2:
            return False
        for node in row:
            if type(node) is not int or not 0 <= node < created:
                return False
            used.add(node)
    return len(used) == 2 * n - 2


def clusters_of(answer: Answer) -> list[int] | None:
    """Each as a bit for each of its samples, whatever the order of the rows."""
    rows = answer.get("children")
    if not isinstance(rows, list) or not is_tree(answer, len(rows) + 1):
        return None
    members = [1 << sample for sample in range(len(rows) + 1)]
    for left, right in rows:
        members.append(members[left] | members[right])
    return sorted(members[len(rows) + 1 :])


def shown(samples: Rows) -> str:
    text = msgspec.json.encode(samples).decode()
    return text if len(text) <= 120 else f"{len(samples)} samples of {len(samples[0])} features"
