"""Every way that mini-batch K-means may end."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from conformance.operations.k_means.legality.problem import Array, Outcome, Problem


def outcomes(problem: Problem) -> Iterator[Outcome]:
    return problem.search.every_result(lambda: _fit(problem))


def _fit(problem: Problem) -> Outcome:
    request, n, k = problem.request, len(problem.samples), problem.k
    stream, size = np.random.RandomState(request["random_state"]), min(request["batch_size"], n)
    centres, counts = _start(problem, size, stream), np.zeros(k)
    shares, alpha = problem.weights / problem.weights.sum(), min(1, 2 * size / (n + 1))
    averages, improved_at, seen = list[float](), 0, 0
    for step in range(1, request["max_iter"] * n // size + 1):
        batch, old = problem.samples[stream.choice(n, size, p=shares)], centres.copy()
        labels = problem.labels(problem.nearest(batch, old), batch, np.ones(size))
        seen += size
        due = counts.min() == 0 or seen >= 10 * k
        for cluster in set(labels):
            members = batch[labels == cluster]
            counts[cluster] += len(members)
            centres[cluster] += (members - old[cluster]).sum(axis=0) / counts[cluster]
        if due:
            seen = 0
            _move_rare(problem, centres, counts, batch, stream)
        if step == 1:
            continue
        mean = ((batch - old[labels]) ** 2).sum() / size
        average = (1 - alpha) * averages[-1] + alpha * mean if averages else mean
        if not averages or not problem.is_at_most(min(averages), average):
            improved_at = step
        averages.append(average)
        if step - improved_at >= request["max_no_improvement"]:
            break
        shift = ((centres - old) ** 2).sum()
        if problem.threshold and problem.is_at_most(shift, problem.threshold):
            break
    return problem.outcome(centres, n_iter=ceil(step * size / n), n_steps=step)


def _start(problem: Problem, size: int, stream: np.random.RandomState) -> Array:
    n, wanted = len(problem.samples), problem.request.get("init_size", 3 * size)
    subset = min(n, 3 * problem.k if wanted < problem.k else wanted)
    held_out = stream.randint(n, size=subset)
    starts = [
        problem.seeds(stream.randint(n, size=subset) if subset < n else slice(None), stream)
        for _ in range(problem.runs(when_random=3))
    ]
    inertias = [problem.inertia(held_out, centres) for centres in starts]
    bound = min(inertias) + problem.total_slack
    return problem.search.choose([s for s, i in zip(starts, inertias, strict=True) if i <= bound])


def _move_rare(
    problem: Problem, centres: Array, counts: Array, batch: Array, stream: np.random.RandomState
) -> None:
    rare = list(np.flatnonzero(counts < problem.request["reassignment_ratio"] * counts.max()))
    while len(rare) > len(batch) // 2:
        rare.remove(problem.search.choose([c for c in rare if counts[c] == counts[rare].max()]))
    if rare:
        centres[rare] = batch[stream.choice(len(batch), len(rare), replace=False)]
        counts[rare] = min(count for c, count in enumerate(counts) if c not in rare)
