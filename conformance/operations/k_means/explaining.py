"""The reference's steps on one case, and where a port's answer parts from them."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from conformance.operations import OPERATIONS
from conformance.operations.k_means import FAMILY, FULL, TOLERANCE
from conformance.operations.k_means.locating import locate
from conformance.operations.k_means.ties import TieFinder
from conformance.operations.k_means.trace import Call, trace_of
from conformance.protocol.case import Answer, Case
from conformance.protocol.grading import first_mismatch
from conformance.protocol.wording import departs_at
from conformance.text import counted, one_line
from lodestar_ref.common.arrays import Floats
from lodestar_ref.k_means import assignment, clustering, mini_batch, seeding, update

MOST_LINES = 200
MOST_SHOWN = 6
LONGEST_LINE = 300


def steps(case: Case) -> Iterator[str]:
    lines = list(_described(case, trace_of(case.request)))
    yield from ["", "The reference's steps, with numbers rounded to 6 digits:"]
    yield from (f"  {one_line(line, LONGEST_LINE)}" for line in lines[:MOST_LINES])
    if len(lines) > MOST_LINES:
        yield f"  ... and {counted(len(lines) - MOST_LINES, 'more line')}"


def difference(case: Case, reply: Answer) -> Iterator[str]:
    first = first_mismatch(OPERATIONS[case.request["op"]], case, reply)
    if first is None or first.within(case.tolerance or TOLERANCE):
        return
    yield from departs_at(FAMILY, locate(case, reply), one_line(str(first)))
    if ties := [line for line in _described(case, trace_of(case.request)) if " ties " in line]:
        yield "On the way, the reference meets:"
        yield from (f"  {one_line(line.strip(), LONGEST_LINE)}" for line in ties[:MOST_SHOWN])


def _described(case: Case, trace: list[Call]) -> Iterator[str]:
    full, finder = case.request["op"] == FULL, TieFinder(case.request)
    origin = np.mean(case.request["samples"], axis=0) * full
    starts, batches = [c.result for c in trace if c.step is seeding.first_centres], 0
    for step, args, result in trace:
        if step is seeding.try_candidates:
            potentials = result[1][:, -1]
            rows, best = args[-1].tolist(), seeding.best_trial(potentials)
            yield f"Seeding: rows {rows} leave potentials {_shown(potentials)}; row {rows[best]} is kept."
        elif step is seeding.first_centres:
            number = next(i for i, start in enumerate(starts, 1) if start is result)
            yield f"Start {number}: centres {_shown(result + origin)}"
        elif step in (assignment.nearest_centres, assignment.elkan_labels):
            yield f"Labels: {result.tolist()}"
            tied = finder.tied_options(*args[:2])
            for i in islice(np.flatnonzero(tied.any(axis=1)), MOST_SHOWN):
                among = f"{np.flatnonzero(tied[i]).tolist()} at {_shown(args[1][tied[i]] + origin)}"
                yield f"  row {i} ties between centres {among}, and takes {result[i]}"
        elif step is update.fill_empty_clusters:
            empty = np.flatnonzero(np.bincount(args[-1], args[3], len(args[1])) == 0)
            yield f"  empty clusters {empty.tolist()} take the rows farthest from their centres"
        elif step is update.moved_centres:
            yield f"  the centres move to {_shown(result + origin)}"
        elif step is clustering.labels_repeat and result:
            yield "  the labels repeat"
        elif step is clustering.is_small:
            yield f"  the shift {args[0]:.6g} is {'within' if result else 'above'} {args[1]:.6g}"
        elif step is clustering.single_run:
            yield f"The run ends after {counted(result.n_iter, 'round')}, at inertia {result.inertia:.6g}."
        elif step is clustering.is_better:
            yield "  it is the best so far" if result else "  an earlier run is kept"
        elif step is mini_batch.rare_centres and len(result):
            yield f"  rare centres {result.tolist()} move to rows of the batch"
        elif step is mini_batch.take_batch:
            batches += 1
            yield f"  that was batch {batches}, with inertia {result:.6g}: {_shown(args[1])}"
        elif step is mini_batch.improves:
            yield f"  the moving average is {args[0]:.6g}{', the lowest so far' * result}"


def _shown(values: Floats) -> str:
    parts = (_shown(value) if np.ndim(value) else f"{value:.6g}" for value in values)
    return f"[{', '.join(parts)}]"
