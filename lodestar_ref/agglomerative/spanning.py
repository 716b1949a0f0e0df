"""Single linkage: Prim's minimum spanning tree.

One cluster grows a sample at a time, and sits in the slot of the sample that joined it last.
"""

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.fast.table import Table, distance, lowest_nearest, lowest_slot, merge, new_table


def first_sample(table: Table) -> int:
    """The tree grows from sample 0."""
    return lowest_slot(table)


def next_sample(table: Table, grown: int) -> int:
    """The outside sample nearest to any sample inside; a tie goes to the lowest."""
    return lowest_nearest(table, grown)


def spanning_merges(
    samples: Floats, metric: int, linkage: int, room: Floats
) -> tuple[Ints, Floats]:
    """For each step: the sample added last, the sample added now, and the edge's length."""
    n = len(samples)
    table = new_table(samples, metric, room)
    pairs, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    last = first_sample(table)
    for k in range(n - 1):
        added = next_sample(table, last)
        pairs[k, 0], pairs[k, 1], heights[k] = last, added, distance(table, last, added)
        merge(table, linkage, last, added, added)
        last = added
    return pairs, heights
