"""`fit` from end to end: what is said, and what is to be written."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from conformance.own_data.case import as_case
from conformance.own_data.counts import Scores, counts_table, score_counts
from conformance.own_data.plots import elbow_svg, scatter_svg
from conformance.own_data.reordering import Reorderings, try_reorderings, usual_count
from conformance.own_data.summary import changed_rows, fit_lines, reading_lines, rows_csv
from conformance.protocol.case import Case
from conformance.protocol.fitting import Fit
from conformance.text import printable
from lodestar_ref.fast.compiler import repeating


@dataclass
class Analysis:
    """A fit, or a range of them. Each result is worked out when it is first asked for."""

    name: str
    fit: Fit
    counts: range | None = None
    orders: int | None = None
    seed: int = 0
    step: Callable[[str], object] = lambda _: None

    @property
    def settings(self) -> str:
        settings = self.fit.settings()
        if not self.counts:
            return settings
        option, first, last = self.fit.count_option, self.counts[0], self.counts[-1]
        return settings.replace(f"{option} {last}", f"{option} {first}-{last}")

    @cached_property
    def ties(self) -> str:
        self.step("looking for ties")
        return self.fit.ties()

    @cached_property
    def reorderings(self) -> Reorderings:
        return try_reorderings(self.fit, self.orders, self.seed, self.step)

    @cached_property
    def scores(self) -> Scores:
        return score_counts(self.fit, self.counts, self.seed, self.step) if self.counts else {}

    def summary(self) -> str:
        self.step("fitting")
        orders = usual_count(self.fit) if self.orders is None else self.orders
        with repeating(1 if self.counts else 1 + self.fit.runs_for_ties + orders):
            _ = self.fit.answer  # A refusal comes from here, and not from the search for ties.
        if self.counts:
            lines = [f"{self.settings}:", *counts_table(self.fit, self.scores)]
        else:
            lines = fit_lines(self.fit, self.settings, self.ties, self.reorderings)
        return printable("\n".join([*reading_lines(self.name, self.fit), *lines]))

    def case(self, cross_check: bool | None) -> tuple[Case, str | None]:
        note = f"{self.name}: {self.settings}; {self.ties}"
        self.step("screening and confirming the case")
        return as_case(self.fit, self.name, note, cross_check)

    def labels(self) -> str:
        return rows_csv(self.fit.data, self.fit.columns())

    def changed_rows(self) -> str:
        columns: dict[str, Any] = self.fit.columns() | {"changes": self.reorderings.changes}
        return rows_csv(self.fit.data, columns, changed_rows(self.reorderings))

    def plot(self) -> str:
        self.step("drawing")
        if self.counts:
            return elbow_svg(self.scores, self.name, self.settings)
        return scatter_svg(self.fit, self.name, self.settings)

    def dendrogram(self) -> str:
        return self.fit.dendrogram(self.name, self.settings)
