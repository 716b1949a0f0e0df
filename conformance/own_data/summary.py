"""A fit in words, and its labels as a table."""

import csv
import io
from collections import Counter, defaultdict

from conformance.own_data.fitting import Fit
from conformance.own_data.problem import Settings
from conformance.own_data.ties import Ties
from conformance.own_data.wording import listed
from conformance.protocol.case import Answer
from conformance.text import counted, inert_cell, one_line, printable
from lodestar_ref import linkage_matrix

MOST_CLUSTERS = 20
MOST_LABELS = 200
TOP_MERGES = 5


def fit_summary(fit: Fit) -> str:
    data, labels = fit.data, fit.answer["labels"]
    size = f"{counted(len(labels), 'sample')} of {counted(len(data.features), 'feature')}"
    lines = [
        f"Read {fit.name}: {size}",
        *(f"  {note}" for note in data.notes),
        f"  feature columns: {', '.join(data.features)}",
        "",
        f"{describe_settings(fit.settings)}: {counted(fit.answer['n_clusters'], 'cluster')}",
        *_clusters(fit),
        "",
        *_top_merges(fit),
        "",
        f"Labels: {' '.join(map(str, labels))}"
        if len(labels) <= MOST_LABELS
        else "Labels: too many to show; --labels FILE writes them all",
        f"Ties: {describe_ties(fit.ties, fit.answer)}",
        f"Row order: {_describe_reorderings(fit)}",
    ]
    return printable("\n".join(lines))


def describe_settings(settings: Settings) -> str:
    parts = [f"{settings.linkage} linkage", settings.metric]
    if settings.standardize:
        parts.append("standardised")
    if settings.neighbors is not None:
        parts.append(f"{settings.neighbors}-neighbour graph")
    if settings.distance_threshold is not None:
        parts.append(f"cut at {settings.distance_threshold!r}")
    return ", ".join(parts)


def describe_ties(ties: Ties, answer: Answer) -> str:
    count = f"{len(ties.rows):,} of {counted(len(answer['children']), 'merge')} tied"
    return count if ties.complete else f"at least {count} (at this size only equal heights count)"


def labels_csv(fit: Fit) -> str:
    columns: dict[str, list[int] | list[str]] = {"row": fit.data.lines}
    if fit.data.names:
        columns["name"] = list(map(inert_cell, fit.data.names))
    columns["label"] = fit.answer["labels"]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([columns, *zip(*columns.values(), strict=True)])
    return text.getvalue()


def _clusters(fit: Fit) -> list[str]:
    members = defaultdict(list)
    for index, label in enumerate(fit.answer["labels"]):
        members[label].append(index)
    lines = [f"  label     size  {'names' if fit.data.names else 'rows'}"]
    for label in sorted(members)[:MOST_CLUSTERS]:
        lines.append(f"  {label:5}  {len(members[label]):7,}  {_examples(fit, members[label])}")
    if len(members) > MOST_CLUSTERS:
        lines.append(f"  and {len(members) - MOST_CLUSTERS:,} more")
    return lines


def _examples(fit: Fit, members: list[int]) -> str:
    if not fit.data.names:
        return listed([fit.data.lines[index] for index in members], 6)
    counts = Counter(map(fit.sample_name, members)).most_common()
    return listed([one_line(name, 20) + f" ({n:,})" * (n > 1) for name, n in counts], 6)


def _top_merges(fit: Fit) -> list[str]:
    children, heights = fit.answer["children"], fit.answer["distances"]
    sizes = [1] * (len(children) + 1) + linkage_matrix(children, heights)[:, 3].astype(int).tolist()
    lines = [f"  {'last merges':>17}  height"]
    for row in reversed(range(len(children))[-TOP_MERGES:]):
        sides = " + ".join(f"{sizes[node]:,}" for node in children[row])
        lines.append(f"  {sides:>17}  {heights[row]!r}{'  tied' * (row in fit.ties.rows)}")
    return lines


def _describe_reorderings(fit: Fit) -> str:
    tried, changed, lowest = fit.reorderings
    if not tried:
        return "not tested"
    if not changed:
        return f"the partition stayed the same in {counted(tried, 'reordering')} of the rows"
    return (
        f"the partition changed in {changed} of {counted(tried, 'reordering')} of the rows "
        f"(adjusted Rand index down to {lowest:.3f})"
    )
