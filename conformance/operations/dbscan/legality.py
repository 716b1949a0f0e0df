"""DBSCAN leaves one choice open: which of the clusters that reach a border sample it joins."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from conformance.operations.dbscan import NOISE
from conformance.protocol.case import Answer, Case
from conformance.protocol.distances import distances_from, samples_of


class Fault(NamedTuple):
    stage: str
    reason: str
    samples: tuple[int, ...] = ()


def find_faults(case: Case, answer: Answer) -> Iterator[Fault]:
    """Only the first means anything: each check takes those before it to have passed."""
    labels, golden = answer["labels"], case.expected["labels"]
    core = case.expected["core_sample_indices"]
    if len(labels) != len(golden):
        yield Fault("numbering", f"there are {len(labels):,} labels for {len(golden):,} samples")
    yield from _core_faults(answer["core_sample_indices"], core, len(golden))
    for i, (label, expected) in enumerate(zip(labels, golden, strict=True)):
        if label < NOISE:
            yield Fault("numbering", f"sample {i} has the label {label}; noise is -1", (i,))
        if label == NOISE != expected:
            stage, kind = ("growth", "core") if i in core else ("borders", "border")
            yield Fault(stage, f"{kind} sample {i} is labelled as noise", (i,))
    for i, j in _parted(core, golden, labels):
        yield Fault("growth", f"core samples {i} and {j} are connected, but are put apart", (i, j))
    for i, j in _parted(core, labels, golden):
        yield Fault("growth", f"core samples {i} and {j} share a cluster, unconnected", (i, j))
    yield from _border_faults(case, labels)


def _core_faults(listed: list[int], core: list[int], n: int) -> Iterator[Fault]:
    for i, count in Counter(listed).items():
        if count > 1 or not 0 <= i < n:
            why = "more than once" if count > 1 else "though there is no such sample"
            yield Fault("numbering", f"{i} is listed as core {why}")
    for i in sorted(set(listed) ^ set(core)):
        why = "is core, but is not listed" if i in core else "is listed as core, but is not"
        yield Fault("core", f"sample {i} {why}", (i,))


def _parted(among: Iterable[int], one: list[int], other: list[int]) -> Iterator[tuple[int, int]]:
    """Pairs that share a label in `one`, but not in `other`."""
    first: dict[int, int] = {}
    for j in among:
        i = first.setdefault(one[j], j)
        if other[i] != other[j]:
            yield i, j


def _border_faults(case: Case, labels: list[int]) -> Iterator[Fault]:
    request, golden = case.request, case.expected["labels"]
    core, samples = case.expected["core_sample_indices"], samples_of(request)
    renamed = {NOISE: NOISE} | {golden[i]: labels[i] for i in core}
    if request["metric"] == "precomputed":
        samples = samples.T  # It is the core sample's row that must hold the border sample.
    for i, label in enumerate(labels):
        if label == renamed.get(golden[i]):
            continue
        if golden[i] == NOISE:
            yield Fault("borders", f"sample {i} is noise, but has the label {label}", (i,))
        apart = distances_from(samples, request["metric"], i)
        if not any(labels[j] == label and apart[j] <= request["eps"] for j in core):
            why = f"border sample {i} is in cluster {label}, which has no core sample within eps"
            yield Fault("borders", why, (i,))


def _renumbering(case: Case, answer: Answer) -> str | None:
    labels, golden = answer["labels"], case.expected["labels"]
    same_core = sorted(answer["core_sample_indices"]) == sorted(
        case.expected["core_sample_indices"]
    )
    if not same_core or len(labels) != len(golden) or min(labels) < NOISE:
        return None
    pairs = {(NOISE, NOISE), *zip(labels, golden, strict=True)}
    if not len(pairs) == len({NOISE, *labels}) == len({NOISE, *golden}):
        return None
    if labels == golden:
        return "the core samples are listed in another order"
    return "the clusters are numbered another way"


def _fault(case: Case, answer: Answer) -> str | None:
    return next((fault.reason for fault in find_faults(case, answer)), None)


EQUIVALENCES = {"dbscan": _renumbering}
FAULTS = {"dbscan": _fault}
