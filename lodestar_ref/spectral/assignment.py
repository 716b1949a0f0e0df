"""Three ways from the embedding to labels. None depends on the signs of its columns."""

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.random_stream import Stream
from lodestar_ref.k_means.clustering import k_means

MOST_ROUNDS = 21


def by_k_means(embedding: Floats, n_clusters: int, n_init: int, stream: Stream) -> Ints:
    return k_means(embedding, n_clusters, n_init=n_init, random_state=stream).labels


def by_qr(embedding: Floats) -> Ints:
    """Damle, Minden and Ying (2019): turn the axes towards samples that are far from parallel."""
    return strongest_axes(embedding @ nearest_rotation(embedding[pivots(embedding)].T))


def pivots(embedding: Floats) -> list[int]:
    """Those of a pivoted QR: take the longest row, remove its direction from all, and repeat."""
    rest, chosen = embedding, []
    for _ in range(embedding.shape[1]):
        squares = (rest**2).sum(axis=1)
        chosen.append(i := int(squares.argmax()))
        rest = rest - np.outer(rest @ rest[i], rest[i]) / squares[i]
    return chosen


def nearest_rotation(matrix: Floats) -> Floats:
    left, _, right = np.linalg.svd(matrix)
    return np.asarray(left @ right, np.float64)


def strongest_axes(turned: Floats) -> Ints:
    return np.asarray(np.abs(turned).argmax(axis=1))


def by_discretizing(embedding: Floats, stream: Stream) -> Ints:
    """Yu and Shi (2003): alternate between the best labels for a rotation, and the reverse."""
    rows = unit_rows(unit_rows(embedding.T).T)
    labels = (rows @ first_axes(rows, stream)).argmax(axis=1)
    for _ in range(MOST_ROUNDS - 1):
        sums = rows.T @ np.eye(rows.shape[1])[labels]
        before, labels = labels, (rows @ nearest_rotation(sums)).argmax(axis=1)
        if np.array_equal(labels, before):
            break
    return np.asarray(labels)


def unit_rows(rows: Floats) -> Floats:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.where(lengths == 0, 1.0, lengths)


def first_axes(rows: Floats, stream: Stream) -> Floats:
    """As columns: a random row, and then each time the row least like those so far."""
    chosen, likeness = [int(stream.randint(len(rows)))], np.zeros(len(rows))
    while len(chosen) < rows.shape[1]:
        likeness += np.abs(rows @ rows[chosen[-1]])
        chosen.append(int(likeness.argmin()))
    return rows[chosen].T
