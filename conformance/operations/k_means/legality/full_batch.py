"""Every way that Lloyd's or Elkan's algorithm may end. They differ only in a tie-break."""

from collections.abc import Iterator
from itertools import count, product

import numpy as np

from conformance.operations.k_means.legality.problem import Array, Outcome, Problem


def outcomes(problem: Problem) -> Iterator[Outcome]:
    first, *later = _runs(problem)
    if not later:
        yield from first
        return
    bests = list(first)
    for run in map(list, later):
        kept = (one for pair in product(bests, run) for one in _winners(problem, *pair))
        bests = list({id(outcome): outcome for outcome in kept}.values())
    yield from bests


def _runs(problem: Problem) -> Iterator[Iterator[Outcome]]:
    """No tie-break changes how much of the stream a start uses, so the runs are independent."""
    search, seeded = problem.search, isinstance(problem.request["init"], str)
    stream = np.random.RandomState(problem.request.get("random_state", 0))

    def start(state: object) -> Array:
        if seeded:
            stream.set_state(state)  # type: ignore[arg-type]
        return problem.seeds(slice(None), stream)

    def ends(starts: list[Array]) -> Iterator[Outcome]:
        for centres in starts:
            yield from search.every_result(lambda: _run(problem, centres))  # noqa: B023

    for _ in range(problem.runs(when_random=10)):
        state = stream.get_state()
        yield ends(list(search.every_result(lambda: start(state))))  # noqa: B023


def _run(problem: Problem, centres: Array) -> Outcome:
    samples, weights, before = problem.samples, problem.weights, None
    for n_iter in count(1):
        options = problem.nearest(samples, centres)
        labels = problem.labels(options, samples, weights)
        old, centres = centres, _means(problem, centres, labels)
        if before is not None and (labels == before).all():
            inertia = (((samples - centres[labels]) ** 2).sum(axis=1) * weights).sum()
            return Outcome(centres, options, inertia, {"n_iter": n_iter})
        shift, before = ((centres - old) ** 2).sum(), labels
        if n_iter == problem.request["max_iter"] or problem.is_at_most(shift, problem.threshold):
            break
    return problem.outcome(centres, n_iter=n_iter)


def _means(problem: Problem, old: Array, labels: Array) -> Array:
    samples, weights, members = problem.samples, problem.weights, labels.copy()
    empty = np.flatnonzero(np.bincount(labels, weights, problem.k) == 0)
    if len(empty) and (squares := ((samples - old[labels]) ** 2).sum(axis=1)).max() > 0:
        for cluster in empty:
            farthest = np.flatnonzero(squares >= squares.max() - problem.slack)
            unlike = {(samples[i].tobytes(), weights[i], labels[i]): i for i in farthest}
            taken = problem.search.choose(list(unlike.values()))
            members[taken], squares[taken] = cluster, -np.inf
    masses = np.bincount(members, weights, problem.k)
    sums = np.stack([np.bincount(members, column * weights, problem.k) for column in samples.T], 1)
    for cluster in np.flatnonzero(masses <= 0):
        sums[cluster] = sums[problem.search.choose(list(np.flatnonzero(masses == masses.max())))]
    return np.asarray(sums / np.where(masses > 0, masses, masses.max())[:, None])


def _winners(problem: Problem, best: Outcome, later: Outcome) -> list[Outcome]:
    """A run with lower inertia wins, unless it has found the same clusters again."""
    problem.search.spend(0.05)
    if abs(later.inertia - best.inertia) <= problem.total_slack:
        return [best, later]
    if later.inertia > best.inertia:
        return [best]

    def winner() -> Outcome:
        problem.search.spend(1)
        new, old = (
            problem.labels(one.options, problem.samples, problem.weights) for one in (later, best)
        )
        return best if len({*zip(new, old, strict=True)}) == len({*new}) else later

    return list(problem.search.every_result(winner))
