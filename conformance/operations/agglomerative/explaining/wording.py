"""Where a port's tree or labels first depart from the golden ones, and why."""

from collections.abc import Iterator

from conformance.operations.agglomerative.explaining.exact import exact_order
from conformance.operations.agglomerative.explaining.first_departure import (
    Departure,
    clusters_after,
    find_departure,
)
from conformance.operations.agglomerative.explaining.trace import (
    Members,
    Trace,
    braces,
    describe_cut,
    trace_of,
)
from conformance.operations.agglomerative.structure import ClusteringAnswer, read_answer
from conformance.protocol.case import Answer, Case
from conformance.protocol.verdicts import largest_ulp_gap
from conformance.text import counted

GRAPH_RULES = {
    "ward": "the cheapest edge, and on a tie the lowest newer node, then the lowest older node",
    "single": "the shortest edge, and on a tie the first in matrix order",
}


def describe_difference(case: Case, reply: Answer) -> Iterator[str]:
    departure = find_departure(case.request, case.expected, reply)
    if departure is None:
        return
    answer, row = read_answer(case, reply, labels=False), departure.row or 0
    yield ""
    if departure.kind == "labels":
        yield "The trees are identical, and the labels are not."
        yield from describe_cut(case, trace_of(case.request))
    elif departure.kind == "cut":
        yield f"The merges are the same, but not the cut: the port's n_clusters is {reply['n_clusters']}."
        yield from describe_cut(case, trace_of(case.request))
    elif departure.kind == "row order":
        yield f"The trees have the same clusters at the same heights, in another order from row {row} on."
        # A row that is merely out of its place is no choice among the nearest pairs.
        if sorted(answer.children[row]) in ([c.left, c.right] for c in departure.candidates):
            yield from _describe_merge(case, answer, departure)
        else:
            yield "The reference sorts its rows by height, stably. See The tree in the specification."
    elif departure.kind == "row count":
        yield f"The port has {len(answer.children)} rows, and the reference {len(case.expected['children'])}."
    elif departure.kind == "pair order":
        yield (
            f"The same merges come in the same order, but row {row} is written {answer.children[row]}, "
            f"where the reference has {case.expected['children'][row]}."
        )
        yield "Pair order also moves label numbers. See The tree in the specification."
    elif departure.kind == "height":
        wanted, got = case.expected["distances"][row], answer.distances[departure.other_row or 0]
        yield (
            f"The merges are the same, but row {departure.other_row} has the height {got!r}, "
            f"where the reference has {wanted!r}: {_ulps(got, wanted)} apart."
        )
    else:
        yield from _describe_merge(case, answer, departure)


def _describe_merge(case: Case, answer: ClusteringAnswer, departure: Departure) -> Iterator[str]:
    row, golden = departure.row or 0, case.expected["children"]
    members = {node: frozenset(m) for node, m in clusters_after(case.size, golden[:row]).items()}
    ours, theirs = sorted(golden[row]), sorted(answer.children[row])
    tied = [[candidate.left, candidate.right] for candidate in departure.candidates]
    yield f"The first merge that departs is row {row}. Nearest there, {counted(departure.tied, 'pair')}:"
    for pair, candidate in zip(tied, departure.candidates, strict=True):
        taker = "  <- the reference" * (pair == ours) + "  <- the port" * (pair == theirs)
        sides = " + ".join(braces(members[node]) for node in pair)
        yield f"  {pair}  {sides}  {candidate.distance:.12g}{taker}"
    if departure.tied > len(tied):
        yield f"  and {departure.tied - len(tied):,} more"

    trace, height = trace_of(case.request), case.expected["distances"][row]
    yield f"The reference took {ours} at {height!r}."
    yield from (f"  {line}" for line in _reference_rule(case, trace, members, ours, theirs))
    yield f"The port took {theirs} at {answer.distances[row]!r}."
    yield f"  {_port_rule(tied, theirs, departure.tied)}"

    computed = _as_computed(trace, *(members[node] for node in theirs))
    rival = answer.distances[row] if computed is None else computed
    whose = "As each side computes its own" if computed is None else "In the reference's doubles"
    yield f"{whose}, the two are {_ulps(height, rival)} apart."
    yield _nature(exact_order(case, golden[:row], ours, theirs), theirs in tied, rival == height)


def _reference_rule(
    case: Case, trace: Trace, members: dict[int, Members], ours: list[int], theirs: list[int]
) -> Iterator[str]:
    linkage = case.request["linkage"]
    if not trace.merges:
        yield f"It takes {GRAPH_RULES.get(linkage, 'the top of a heap ordered by weight alone')}."
        return
    if linkage == "single":
        yield "Prim's algorithm adds the nearest outside sample, the lowest on a tie, and the stable"
        yield "sort keeps edges of equal length in the order in which they were added."
        return
    found = {merge.members: number for number, merge in enumerate(trace.merges)}
    mine, other = (members[a] | members[b] for a, b in (ours, theirs))
    if mine in found and other in found:
        yield (
            f"It makes both merges: this is its merge {found[mine]}, and the port's is its merge "
            f"{found[other]}. The stable sort orders them by height, and then as they were found."
        )
        return
    # The scans that passed the port's pair over, or else those that led to the reference's.
    sides = [{members[node] for node in pair} for pair in (theirs, ours)]
    choices = [choice for merge in trace.merges for choice in merge.choices]
    for clusters in sides:
        if scans := [c for c in choices if c.members[c.tip] in clusters]:
            yield from (f"In its chain, {scan}." for scan in {c.tip: c for c in scans}.values())
            return


def _port_rule(tied: list[list[int]], theirs: list[int], total: int) -> str:
    if theirs not in tied:
        return "That is not one of the nearest pairs."
    if total > len(tied) or theirs not in (min(tied), max(tied)):
        return "That is one of the nearest pairs."
    return f"That is the {'first' if theirs == min(tied) else 'last'} of the nearest pairs by node number."


def _as_computed(trace: Trace, first: Members, second: Members) -> float | None:
    """The reference's own distance between two clusters, if it ever had both at once."""
    for choice in (choice for merge in trace.merges for choice in merge.choices):
        slots = {members: slot for slot, members in choice.members.items()}
        if first in slots and second in slots and choice.tip in (slots[first], slots[second]):
            return choice.distances[slots[first] + slots[second] - choice.tip]
    return None


def _nature(order: int | None, is_nearest: bool, same_double: bool) -> str:
    if order is None:
        return "No edge of the graph joins the port's pair."
    if order == 0:
        decider = "so a rule decides" if same_double else "and rounding breaks it"
        return f"This is a true tie in exact arithmetic, {decider}."
    nearer = f"in exact arithmetic the {'reference' if order < 0 else 'port'}'s pair is nearer"
    if same_double and is_nearest:
        return f"This tie is made by rounding: {nearer}."
    return f"This is no tie: {nearer}{', though only just' * is_nearest}."


def _ulps(first: float, second: float) -> str:
    return counted(largest_ulp_gap([first], [second]), "ulp")
