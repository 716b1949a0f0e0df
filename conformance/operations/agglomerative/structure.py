"""Whether a reply is a tree with labels at all, before any question of whether it is the right one."""

import msgspec

from conformance.operations.agglomerative import ClusteringReply
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import shaped
from conformance.protocol.verdicts import MalformedReplyError

Children = list[list[int]]


class ClusteringAnswer(msgspec.Struct):
    """A reply as it is graded."""

    children: Children
    distances: list[float]
    labels: list[int]
    n_clusters: int


def read_answer(case: Case, reply: Answer, labels: bool) -> ClusteringAnswer:
    """Without `labels`, the reply's own are ignored and the result's are empty."""
    fields = reply if labels else {**reply, "labels": [], "n_clusters": 0}
    for name in ClusteringAnswer.__struct_fields__:
        if fields.get(name) is None:
            hint = "; a port that returns only a tree needs --no-labels" * (name == "labels")
            raise MalformedReplyError(f"{name} is missing{hint}")
    read = shaped(fields, ClusteringReply)
    heights = [*map(float, read.distances)]
    answer = ClusteringAnswer(read.children, heights, read.labels, read.n_clusters)
    _check_lengths(case, answer, labels)
    _check_tree(answer.children, case.size)
    return answer


def _check_lengths(case: Case, answer: ClusteringAnswer, labels: bool) -> None:
    n, rows = case.size, len(answer.children)
    # Under a graph, a port may stop early where scikit-learn does not, and the other way round.
    may_stop = "connectivity" in case.request and not case.request.get("compute_full_tree")
    stopped_early = may_stop and rows == n - case.request.get("n_clusters", 1)
    if rows != n - 1 and not stopped_early:
        raise MalformedReplyError(f"children has {rows} rows for {n} samples")
    if len(answer.distances) != rows:
        raise MalformedReplyError(
            f"distances has {len(answer.distances)} entries for {rows} merges"
        )
    if labels and len(answer.labels) != n:
        raise MalformedReplyError(f"labels has {len(answer.labels)} entries for {n} samples")


def _check_tree(children: Children, n: int) -> None:
    used = bytearray(2 * n)
    for created, pair in enumerate(children, n):
        for node in pair:
            if not 0 <= node < created:
                raise MalformedReplyError(
                    f"row {created - n} of children uses node {node}, "
                    f"and only nodes 0 to {created - 1} exist by then"
                )
            if used[node]:
                raise MalformedReplyError(f"row {created - n} of children uses node {node} again")
            used[node] = 1
