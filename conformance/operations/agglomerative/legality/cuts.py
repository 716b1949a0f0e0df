"""Whether labels are a true cut of the tree that came with them."""

from conformance.operations.agglomerative.structure import ClusteringAnswer
from conformance.protocol.case import Request, Tolerance


def cut_fault(
    request: Request, answer: ClusteringAnswer, heights_in_order: list[float], tolerance: Tolerance
) -> str | None:
    """Among merges of equal height, any may be the ones undone."""
    if "n_clusters" in request:
        wanted = request["n_clusters"]
    else:
        wanted = 1 + sum(height >= request["distance_threshold"] for height in answer.distances)
    if answer.n_clusters != wanted:
        return f"n_clusters is {answer.n_clusters}, but this cut of its tree makes {wanted}"
    if len(set(answer.labels)) != wanted:
        return f"labels name {len(set(answer.labels))} clusters, but n_clusters is {wanted}"

    label_of: list[int | None] = list(answer.labels)
    undone = []
    for (left, right), height in zip(answer.children, answer.distances, strict=True):
        label_of.append(label_of[left] if label_of[left] == label_of[right] else None)
        if label_of[-1] is None:
            undone.append(height)
    last = heights_in_order[len(answer.labels) - wanted :]
    if len(undone) != len(last):
        return "labels are not a cut of the tree: a cluster is not a whole subtree"
    for height, highest in zip(sorted(undone), sorted(last), strict=True):
        if not tolerance.allows(height, highest):
            return f"labels undo a merge at height {height!r}, and keep one at {highest!r}"
    return None
