"""A fit in words, and its rows as a table."""

import csv
import io
from collections import Counter, defaultdict
from typing import Any

import numpy as np

from conformance.own_data.agreement import agreement_lines
from conformance.own_data.reordering import Reorderings
from conformance.protocol.fitting import Data, Fit, Ints
from conformance.text import counted, inert_cell, listed, one_line

MOST_CLUSTERS = 20
MOST_LABELS = 200
DOMINANT = 0.99


def reading_lines(name: str, fit: Fit) -> list[str]:
    data = fit.data
    size = f"{counted(len(data.lines), 'sample')} of {counted(len(data.features), 'feature')}"
    lines = [*data.notes, f"feature columns: {listed(data.features, 100)}", *_scale_note(fit)]
    return [f"Read {name}: {size}", *(f"  {line}" for line in lines), ""]


def fit_lines(fit: Fit, settings: str, ties: str, reorderings: Reorderings) -> list[str]:
    lines = [f"{settings}: {fit.outcome()}"]
    if fit.labels is not None:
        lines += [*_clusters(fit.data, fit.labels), ""]
    for block in (fit.details(), agreement_lines(fit)):
        lines += [*block, ""] * bool(block)
    if fit.labels is not None:
        few = len(fit.labels) <= MOST_LABELS
        many = "too many to show; --labels FILE writes them all"
        lines.append(f"Labels: {' '.join(map(str, fit.labels.tolist())) if few else many}")
    return [*lines, f"Ties: {ties}", *_row_order(fit, reorderings)]


def rows_csv(data: Data, columns: dict[str, Any], rows: Ints | None = None) -> str:
    """Each sample's row in the file, its name and class, and `columns`. By default, every sample."""
    texts = {"name": data.names, "class": data.classes}
    table: dict[str, list[Any]] = {"row": data.lines}
    table |= {name: [*map(inert_cell, cells)] for name, cells in texts.items() if cells}
    table |= {name: values.tolist() for name, values in columns.items()}
    body = list(zip(*table.values(), strict=True))
    text = io.StringIO()
    chosen = body if rows is None else [body[row] for row in rows]
    csv.writer(text, lineterminator="\n").writerows([table, *chosen])
    return text.getvalue()


def changed_rows(reorderings: Reorderings) -> Ints:
    """Those that changed most often come first."""
    changes = reorderings.changes
    return (-changes).argsort(kind="stable")[: np.count_nonzero(changes)]


def _scale_note(fit: Fit) -> list[str]:
    with np.errstate(all="ignore"):
        variances = fit.samples.var(axis=0)
        if np.count_nonzero(variances) < 2 or not variances.max() > DOMINANT * variances.sum():
            return []
    name = fit.data.features[variances.argmax()]
    return [f"feature {name} has over {DOMINANT:.0%} of the variance; see --standardize"]


def _clusters(data: Data, labels: Ints) -> list[str]:
    members = defaultdict(list)
    for index, label in enumerate(labels.tolist()):
        members[label].append(index)
    lines = [f"  label     size  {'names' if data.names else 'rows'}"]
    for label in sorted(members)[:MOST_CLUSTERS]:
        lines.append(f"  {label:5}  {len(members[label]):7,}  {_examples(data, members[label])}")
    if len(members) > MOST_CLUSTERS:
        lines.append(f"  and {len(members) - MOST_CLUSTERS:,} more")
    return lines


def _examples(data: Data, members: list[int]) -> str:
    if not data.names:
        return listed([data.lines[index] for index in members], 6)
    counts = Counter(map(data.name_of, members)).most_common()
    return listed([one_line(name, 20) + f" ({n:,})" * (n > 1) for name, n in counts], 6)


def _row_order(fit: Fit, reorderings: Reorderings) -> list[str]:
    tried, changed, lowest, _ = reorderings
    if not tried:
        return ["Row order: not tested"]
    orders = f"{counted(tried, 'reordering')} of the rows"
    if not changed:
        return [f"Row order: {fit.subject} stayed the same in {orders}"]
    ari = "" if lowest is None else f" (adjusted Rand index down to {min(lowest, 0.999):.3f})"
    rows = changed_rows(reorderings).tolist()
    named = [
        f"{fit.data.lines[row]}"
        + f" ({one_line(fit.data.name_of(row), 20)})" * bool(fit.data.names)
        for row in rows
    ]
    seeded = "  in another order, the same random_state starts from other rows"
    return [
        f"Row order: {fit.subject} changed in {changed} of {orders}{ari}",
        f"  {counted(len(rows), 'row')} changed, most often first: {listed(named, 6)}",
        *[seeded] * ("random_state" in fit.request),
    ]
