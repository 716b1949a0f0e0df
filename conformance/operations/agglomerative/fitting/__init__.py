"""`fit` by agglomerative clustering, which is its default."""

from copy import copy
from functools import cached_property
from typing import Self

import numpy as np

from conformance.datasets.neighbours import neighbour_edges
from conformance.operations.agglomerative import FAMILY
from conformance.operations.agglomerative.fitting.dendrogram import dendrogram_svg
from conformance.operations.agglomerative.fitting.ties import Problem, Ties, find_ties
from conformance.operations.agglomerative.tolerance import height_tolerance
from conformance.protocol.case import Answer, Case, Request, Tolerance
from conformance.protocol.fitting import Fit, Ints
from conformance.standalone.wire import to_wire
from conformance.text import counted
from lodestar_ref import Tree, agglomerate, cut_tree, linkage_matrix
from lodestar_ref.agglomerative.clustering import checked_input
from lodestar_ref.agglomerative.graph.early_stop import auto_stops_early
from lodestar_ref.agglomerative.graph.lengths import check_graph_metric
from lodestar_ref.agglomerative.validation import check_cut, check_sample_count

MOST_EDGES = 2_000_000
TOP_MERGES = 5
EXACT_WHOLE = 2**53
CUTS = ("n_clusters", "distance_threshold")


class AgglomerativeFit(Fit):
    operation = FAMILY.operations[0]
    options = ("linkage", "metric", *CUTS, "neighbors", "dendrogram")
    count_option = "n_clusters"

    def pose(self) -> Request:
        samples, n, given = self.samples, len(self.samples), self.given
        linkage, metric = given.get("linkage", "ward"), given.get("metric", "euclidean")
        cut = {name: given[name] for name in CUTS if name in given}
        if len(cut) != 1:
            raise ValueError("give exactly one of --n-clusters and --distance-threshold")
        check_sample_count(n)
        _, _, metric_id = checked_input(samples, linkage, metric)
        check_cut(n, *map(cut.get, CUTS))
        if "neighbors" in given:
            check_graph_metric(metric_id)
            if n * min(given["neighbors"], n) > MOST_EDGES:
                raise ValueError(
                    f"the graph would have more than the limit of {MOST_EDGES:,} edges"
                )
            if "n_clusters" in cut and auto_stops_early(n, cut["n_clusters"]):
                cut["compute_full_tree"] = True
            cut["connectivity"] = np.array(neighbour_edges(samples, given["neighbors"], metric))
        rules = {"linkage": linkage, "metric": metric, **cut}
        return {"op": self.operation.name, "samples": samples, **rules}

    def solve(self, request: Request) -> Answer:
        rules = {name: value for name, value in request.items() if name not in ("op", "samples")}
        return agglomerate(request["samples"], **rules)._asdict()

    def with_count(self, count: int) -> Self:
        """The same tree, cut again."""
        tree, other = Tree(self.answer["children"], self.answer["distances"]), copy(self)
        other.request = self.request | {"n_clusters": count}
        other.answer = cut_tree(tree, n_clusters=count)._asdict()
        return other

    def reordered(self, order: Ints) -> Request:
        request = super().reordered(order)
        if "connectivity" in request:
            request["connectivity"] = order.argsort()[request["connectivity"]]
        return request

    @cached_property
    def tree(self) -> Answer:
        return dict(to_wire(self.answer))

    @cached_property
    def slack(self) -> Tolerance:
        """Within which two heights count as equal."""
        return height_tolerance(Case(request=self.request, expected=self.tree))

    @cached_property
    def tied(self) -> Ties:
        rules = self.request["linkage"], self.request["metric"], self.request.get("connectivity")
        problem = Problem(self.samples, *rules, self.steps)
        return find_ties(problem, self.tree["children"], self.tree["distances"], self.slack)

    def settings(self) -> str:
        parts = [f"{self.request['linkage']} linkage", self.request["metric"]]
        if self.data.standardized:
            parts.append("standardised")
        if "neighbors" in self.given:
            parts.append(f"{self.given['neighbors']}-neighbour graph")
        if "distance_threshold" in self.given:
            parts.append(f"cut at {self.given['distance_threshold']!r}")
        return ", ".join(parts)

    def details(self) -> list[str]:
        children, heights = self.tree["children"], self.tree["distances"]
        merged = linkage_matrix(children, heights)[:, 3].astype(int).tolist()
        sizes, lines = [1] * len(self.samples) + merged, [f"  {'last merges':>17}  height"]
        for row in reversed(range(len(children))[-TOP_MERGES:]):
            sides = " + ".join(f"{sizes[node]:,}" for node in children[row])
            lines.append(f"  {sides:>17}  {heights[row]!r}{'  tied' * (row in self.tied.rows)}")
        return lines

    def ties(self) -> str:
        count = f"{len(self.tied.rows):,} of {counted(len(self.samples) - 1, 'merge')} tied"
        if self.tied.complete:
            return count
        return f"at least {count} (at this size only equal heights count)"

    def dendrogram(self, title: str, settings: str) -> str:
        threshold = self.given.get("distance_threshold")
        return dendrogram_svg(title, settings, self.data, self.tree, self.tied.rows, threshold)

    def tolerance(self, request: Request) -> Tolerance | None:
        """Edge lengths are vectorised sums, whose order is harmless only while they are exact."""
        if "connectivity" not in request or self.is_pairwise:
            return None
        small = 2 * abs(self.samples).max() < (EXACT_WHOLE / self.samples.shape[1]) ** 0.5
        whole = small and (self.samples == np.rint(self.samples)).all()
        return None if whole and request["metric"] not in ("cosine", "correlation") else self.slack

    def accident(self, request: Request) -> str | None:
        if self.tolerance(request) is None or self.tied == Ties([], complete=True):
            return None
        return (
            f"this case {'has' if self.tied.rows else 'may have'} ties, and under a graph the last "
            "bits that break them differ between builds, so a faithful port can give another tree; "
            "check it with --level valid"
        )

    def scikit_bytes(self) -> int:
        holds_distances = "neighbors" not in self.given and self.request["linkage"] != "single"
        return 8 * len(self.samples) ** 2 * holds_distances


FITS = {"agglomerative": AgglomerativeFit}
