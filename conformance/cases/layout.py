"""The flat layout: row-major `samples` with a `feature_count`, and lists of pairs end to end."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import msgspec

from conformance.operations import OPERATIONS
from conformance.protocol.case import Case, OtherAnswer

Fields = dict[str, Any]


def flattened(case: Case) -> Case:
    return _reshaped(case, _flatten)


def in_rows(case: Case) -> Case:
    return _reshaped(case, _unflatten)


def _reshaped(case: Case, reshape: Callable[[Fields, tuple[str, ...]], Fields]) -> Case:
    pairs = OPERATIONS[case.request["op"]].pairs
    return msgspec.structs.replace(
        case,
        request=reshape(case.request, pairs),
        expected=reshape(case.expected, pairs),
        other_versions=[
            OtherAnswer(o.sklearn, reshape(o.expected, pairs)) for o in case.other_versions
        ],
    )


def _flatten(fields: Fields, pairs: tuple[str, ...]) -> Fields:
    flat = dict(fields)
    for name in fields.keys() & {"samples", *pairs}:
        flat[name] = list(chain.from_iterable(fields[name]))
    if "samples" in fields:
        rows = fields["samples"]
        flat |= {"sample_count": len(rows), "feature_count": len(rows[0]) if rows else 0}
    return flat


def _unflatten(flat: Fields, pairs: tuple[str, ...]) -> Fields:
    fields = dict(flat)
    for name in flat.keys() & pairs:
        fields[name] = _rows(flat[name], len(flat[name]) // 2, 2)
    if "samples" in flat:
        shape = fields.pop("sample_count"), fields.pop("feature_count")
        fields["samples"] = _rows(flat["samples"], *shape)
    return fields


def _rows(values: list[Any], count: int, width: int) -> list[list[Any]]:
    if len(values) != count * width:
        raise ValueError(f"{len(values)} values do not make {count} rows of {width}")
    return [values[row * width : (row + 1) * width] for row in range(count)]
