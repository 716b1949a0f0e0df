"""K-means on few samples, for a process that fits many times: plain steps on compiled loops."""

from functools import cache
from typing import Any

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.sums import pairwise_sum
from lodestar_ref.fast import k_means_kernels as kernels
from lodestar_ref.fast.calls import with_stand_ins
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.k_means import assignment, clustering, mini_batch, update

ROUND_SECONDS = 4e-5
"""Of the plain code, whose time here goes on calling NumPy."""
USUAL_ROUNDS = 4


def single_run(
    samples: Floats, weights: Floats, centres: Floats, assign: clustering.Assign, *limits: Any
) -> Any:
    if not _is_compiled(USUAL_ROUNDS, samples, weights, centres):
        return NotImplemented
    run, assign = _on_compiled_loops(clustering.single_run), _on_compiled_loops(assign)
    return run(samples, weights, centres, assign, *limits)


def learn(model: mini_batch.Model, batch: Floats, weights: Floats) -> Any:
    if not _is_compiled(1, batch, weights, model.centres):
        return NotImplemented
    return _on_compiled_loops(mini_batch.learn)(model, batch, weights)


def _is_compiled(rounds: int, *arrays: Floats) -> bool:
    """Arrays of another layout would cost another compile."""
    return worth_compiling(kernels.nearest_centres, rounds * ROUND_SECONDS) and all(
        array.flags.carray for array in arrays
    )


@cache
def _on_compiled_loops(step: Any) -> Any:
    loops: dict[Any, Any] = {
        assignment.nearest_centres: kernels.nearest_centres,
        assignment.inertia_of: kernels.inertia_of,
        update.add_samples: kernels.add_samples,
    }
    stand_ins = {plain: compiled(loop) for plain, loop in loops.items()}
    return with_stand_ins(step, stand_ins | {pairwise_sum: pairwise_sum})  # It keeps its variant.
