"""Whole-row operations for compiled code, in forms that vectorise without fastmath."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload

from lodestar_ref.common.arrays import all_finite, first_minimum
from lodestar_ref.fast.scan import (
    borrowed,
    copy_at,
    copy_into,
    lowest_bit,
    take_into,
    where_above,
)

BLOCK = 256


def _rank(bits: Any) -> Any:
    """Integers in the order of the doubles with these bits, and equal for the two zeros."""
    return bits if bits >= 0 else -(bits & (2**63 - 1))


def _first_minimum(row: Any) -> int:
    bits, least, best = row.view(np.int64), 2**63 - 1, 0
    for start in range(0, len(bits), BLOCK):
        block, low = bits[start : start + BLOCK], least
        for j in range(len(block)):
            low = min(low, _rank(block[j]))
        if low < least:
            best, least = start, low
    block, first = bits[best : best + BLOCK], BLOCK
    for j in range(len(block)):
        first = min(first, j if _rank(block[j]) == least else BLOCK)
    return best + first


def _all_finite(row: Any) -> bool:
    total = 0
    for j in range(len(row)):
        total |= 0 if abs(row[j]) < np.inf else 1
    return total == 0


def _copy_into(target: Any, source: Any) -> None:
    for j in range(len(target)):
        target[j] = source[j]


def _take_into(target: Any, source: Any, indices: Any) -> None:
    for j in range(len(indices)):
        target[j] = source[np.uint64(indices[j])]


def _where_above(values: Any, bound: Any, scratch: Any) -> Any:
    count = 0
    for j in range(len(values)):
        scratch[np.uint64(count)] = j
        count += values[j] > bound
    return scratch[:count]


def _copy_at(target: Any, to: Any, source: Any, at: Any, which: Any) -> None:
    """With no branch and no test for negative indices, many cache misses are in flight at once."""
    for j in range(len(which)):
        i = np.uint64(which[j])
        target[np.uint64(to[i])] = source[np.uint64(at[i])]


def _lowest_bit(mask: Any) -> Any:
    return trailing_zeros(mask)


def _without_owner(_: Any, array_type: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        array = context.make_array(array_type)(context, builder, arguments[0])
        array.meminfo, array.parent = array.meminfo.type(None), array.parent.type(None)
        return array._getvalue()

    return array_type(array_type), build


_disown = intrinsic(_without_owner)


def _borrowed(array: Any) -> Any:
    return _disown(array)


COMPILED_FORMS: dict[Callable[..., Any], Callable[..., Any]] = {
    first_minimum: _first_minimum,
    all_finite: _all_finite,
    copy_into: _copy_into,
    take_into: _take_into,
    where_above: _where_above,
    copy_at: _copy_at,
    lowest_bit: _lowest_bit,
    borrowed: _borrowed,
    _rank: _rank,
}


def _register(plain: Callable[..., Any], form: Callable[..., Any]) -> None:
    overload(plain, strict=False)(lambda *_: form)


for _plain, _form in COMPILED_FORMS.items():
    _register(_plain, _form)
