"""What one answer can show: its sizes, its partition and its class counts."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from conformance.operations.splits import SPLIT, Labels
from conformance.protocol.case import Answer, Case, Request
from conformance.text import counted

Parts = dict[str, list[int]]


class Fault(NamedTuple):
    stage: str
    why: str


def parts_of(answer: Answer) -> Parts:
    """The two sides or the folds, by the names that a message gives them."""
    if "tests" in answer:
        return {f"fold {number}": test for number, test in enumerate(answer["tests"])}
    return {side: answer[side] for side in ("train", "test")}


def labels_of(request: Request) -> Labels | None:
    return request.get("stratify", request.get("y"))


def reordered(case: Case, answer: Answer) -> str | None:
    """Keeping the order of the rows is the very purpose of a split without shuffling."""
    if case.request["op"] == SPLIT and not case.request["shuffle"]:
        return None
    got, golden = ([*map(sorted, parts_of(side).values())] for side in (answer, case.expected))
    return "the same samples, listed in another order" if got == golden else None


def first_fault(case: Case, answer: Answer) -> Fault | None:
    return next(_faults(case, parts_of(answer), parts_of(case.expected)), None)


def _faults(case: Case, parts: Parts, golden: Parts) -> Iterator[Fault]:
    """Each check relies on those before it having found nothing."""
    request = case.request
    yield from (Fault("sizes", why) for why in _size_faults(parts, golden))
    choosing = "shuffling" if request["shuffle"] else "order"
    yield from (Fault(choosing, why) for why in _index_faults(parts, case.size))
    if labels := labels_of(request):
        found = (
            _quota_faults(parts, labels)
            if request["op"] == SPLIT
            else _class_count_faults(parts, golden, labels)
        )
        yield from (Fault("stratifying", why) for why in found)
    for name in () if request["shuffle"] else golden:
        for got, expected in zip(parts[name], golden[name], strict=True):
            if got != expected:
                yield Fault("order", f"unshuffled, {name} has sample {got} in place of {expected}")


def _size_faults(parts: Parts, golden: Parts) -> Iterator[str]:
    if len(parts) != len(golden):
        yield f"it has {counted(len(parts), 'fold')}, expected {len(golden)}"
    for name, part in parts.items():
        if len(part) != len(golden[name]):
            yield f"{name} has {counted(len(part), 'sample')}, expected {len(golden[name]):,}"


def _index_faults(parts: Parts, n_samples: int) -> Iterator[str]:
    holder: dict[int, str] = {}
    for name, part in parts.items():
        for index in part:
            if not 0 <= index < n_samples:
                yield f"{name} holds {index}, but samples are numbered 0 to {n_samples - 1}"
            if index in holder:
                yield f"sample {index} is in {holder[index]}, and again in {name}"
            holder[index] = name


def _class_count_faults(parts: Parts, golden: Parts, labels: Labels) -> Iterator[str]:
    for name in golden:
        got, expected = (Counter(labels[i] for i in side[name]) for side in (parts, golden))
        for label in got - expected:
            yield f"{name} has {got[label]} of class {label!r}, expected {expected[label]}"


def _quota_faults(parts: Parts, labels: Labels) -> Iterator[str]:
    """In exact arithmetic, so that equal remainders may be served in any order."""
    left = Counter(labels)
    for name, part in parts.items():
        got, total = Counter(labels[i] for i in part), left.total()
        rounded_up, rounded_down = {}, {}
        for label, count in left.items():
            least, remainder = divmod(count * len(part), total)
            if got[label] == least:
                rounded_down[label] = remainder
            elif got[label] == least + 1 and remainder:
                rounded_up[label] = remainder
            else:
                share = count * len(part) / total
                yield f"{name} has {got[label]} of class {label!r}, whose share is {share:g}"
        if rounded_up:
            served = min(rounded_up, key=rounded_up.__getitem__)
            passed_over = max(rounded_down, key=rounded_down.__getitem__)
            if rounded_up[served] < rounded_down[passed_over]:
                yield (
                    f"in {name}, class {served!r} is rounded up, though class {passed_over!r} "
                    "has the larger remainder"
                )
        left -= got
