"""The linear models on fewer rows, in blocks that fit the cache, or compiled.

Like scikit-learn's, their last bits depend on the BLAS, so a fit through these agrees with the plain one
to rounding or, where it iterates, to its tolerance.
"""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.fast.calls import rebound, with_stand_ins
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.fast.scan import borrowed
from lodestar_ref.linear import ridge_cv
from lodestar_ref.linear.centring import Centred
from lodestar_ref.linear.descent import Flags, descend_path, move, sweep
from lodestar_ref.linear.elastic_net import Descent
from lodestar_ref.linear.elastic_net import fit_path as plain_fit_path
from lodestar_ref.linear.logistic import Problem
from lodestar_ref.linear.ridge import row_products

TALL = 1000
BLOCK_CELLS = 40_000
WIDE = 100
LONGEST_COLUMN = 2000
"""On longer ones the arithmetic costs more than the calls, and looking ahead only wastes some."""
SECONDS_A_COLUMN = 2e-5
"""About what one fit of the plain descent spends on each column. Wide data needs more sweeps."""


def _move(j: int, value: float, columns: Floats, coef: Floats, residuals: Floats) -> None:
    step, coef[j] = value - coef[j], value
    for i in range(len(residuals) if step else 0):
        residuals[i] -= step * columns[j, i]


def _uncounted_sweep(
    columns: Floats,
    squares: Floats,
    live: Flags,
    coef: Floats,
    residuals: Floats,
    l1: float,
    l2: float,
    positive: bool,
) -> float:
    columns, coef, residuals = borrowed(columns), borrowed(coef), borrowed(residuals)
    return _sweep(columns, squares, live, coef, residuals, l1, l2, positive)


_sweep = with_stand_ins(sweep, {move: _move})
_path_in_place = with_stand_ins(descend_path, {move: _move, sweep: _uncounted_sweep})
"""Compiled, the plain steps would spend most of their time making arrays and counting references."""


def _sweep_uncompiled(
    columns: Floats,
    squares: Floats,
    live: Flags,
    coef: Floats,
    residuals: Floats,
    l1: float,
    *rest: Any,
) -> Any:
    """A memoryview gives Python's own numbers, which are quicker to work with than NumPy's."""
    run: Any = sweep
    if len(columns) >= WIDE and len(residuals) <= LONGEST_COLUMN and _is_sparse(coef, live):
        run = rebound(sweep, {"sweep_order": lambda _: _may_move(columns, coef, residuals, l1)})
    return run(columns, squares.data, live.data, coef.data, residuals, l1, *rest)


def _is_sparse(coef: Floats, live: Flags) -> bool:
    return bool(np.count_nonzero(live) > 4 * np.count_nonzero(coef) + len(coef) / 8)


def _may_move(columns: Floats, coef: Floats, residuals: Floats, l1: float) -> Iterator[int]:
    """A weight stays 0 under a pull below l1. Until one moves, many pulls are one product."""
    at, ahead, nearly = 0, WIDE, l1 * (1 - 1e-9)
    for stop in [*coef.nonzero()[0].tolist(), len(coef)]:
        while at < stop:
            strong = np.abs(columns[at : min(at + ahead, stop)].dot(residuals)) >= nearly
            if strong[first := int(strong.argmax())]:
                yield at + first
                at, ahead = at + first + 1, ahead // 2 + first + 1
            else:
                at, ahead = at + len(strong), ahead + len(strong)
        if stop < len(coef):
            yield stop
        at = stop + 1


_path_uncompiled = with_stand_ins(descend_path, {sweep: _sweep_uncompiled})


def fit_path(
    samples: Floats, y: Floats, start: Floats, l1: Floats, l2: Floats, descent: Descent
) -> Any:
    n, features = samples.shape
    is_tall = n > max(TALL, 50 * features)
    seconds = SECONDS_A_COLUMN * features * len(l1) * (10 if features > n else 1)
    is_compiled = _has_compiled_blas() and worth_compiling(_path_in_place, seconds)
    if is_tall:
        samples, y = _on_few_rows(samples, y)
    # Arrays of another layout would cost another compile.
    arrays = (each if each.flags.carray else each.copy() for each in (y, start, l1, l2))
    return _fit_path(is_compiled)(samples, *arrays, descent)


@cache
def _fit_path(is_compiled: bool) -> Any:
    path = compiled(_path_in_place) if is_compiled else _path_uncompiled
    return with_stand_ins(plain_fit_path, {descend_path: path})


def _on_few_rows(samples: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A few samples and a y with the same dot products, which are all that the descent looks at."""
    pulls = y @ samples
    products = np.block([[samples.T @ samples, pulls[:, None]], [pulls, y @ y]])
    check_no_overflow(products)
    # Scaled to length 1, a small column keeps its digits beside a large one.
    lengths = np.sqrt(products.diagonal())
    divisors = np.where(lengths > 0, lengths, 1.0)
    spreads, axes = np.linalg.eigh(products / np.outer(divisors, divisors))
    short = lengths[:, None] * axes * np.sqrt(np.maximum(spreads, 0.0))
    return short[:-1].T, short[-1]


@cache
def _has_compiled_blas() -> bool:
    """numba takes its dot product from SciPy."""
    return find_spec("scipy") is not None


def choose_alpha(problem: Centred, *rest: Any) -> Any:
    """The choice and the last fit share one product."""
    products = row_products(problem.samples)
    return with_stand_ins(ridge_cv.choose_alpha, {row_products: lambda _: products})(problem, *rest)


def weighted_products(columns: Floats, weights: Floats) -> Floats:
    products = np.zeros((len(columns), len(columns)))
    step = max(BLOCK_CELLS // len(columns), 1000)
    for start in range(0, len(weights), step):
        block = columns[:, start : start + step]
        products += (block * weights[start : start + step]) @ block.T
    return products


def newton_step(problem: Problem, chances: Floats, slopes: Floats) -> Floats:
    """By conjugate gradients, which never form the Hessian. Far from the optimum, a rough step does."""
    step, rest, direction = np.zeros_like(slopes), slopes, slopes
    size = np.vdot(rest, rest)
    enough = size * min(0.1, np.sqrt(size) / problem.weights.sum())
    for _ in range(10 * slopes.size):
        moves = direction @ problem.columns
        bends = problem.weights * chances * (moves - (chances * moves).sum(axis=0))
        image = bends @ problem.columns.T + direction * problem.penalty
        curvature = np.vdot(direction, image)
        if curvature <= 0:
            break
        step, rest = step + size / curvature * direction, rest - size / curvature * image
        size, before = np.vdot(rest, rest), size
        if size <= enough:
            break
        direction = rest + size / before * direction
    return step
