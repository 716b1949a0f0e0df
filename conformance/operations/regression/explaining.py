"""The means and sums from which the reference makes its answer."""

from typing import Any

from conformance.operations import OPERATIONS, trusted_answer
from conformance.operations.regression import FAMILY
from conformance.operations.regression.locating import locate
from conformance.protocol.case import Answer, Case
from conformance.protocol.grading import first_mismatch
from conformance.protocol.substitution import calls_of
from conformance.protocol.wording import departs_at, numbers
from lodestar_ref.regression import scores

WORDING: dict[Any, Any] = {
    scores.absolute_errors: lambda table: f"absolute errors, row by row: {numbers(table.flat)}",
    scores.squared_errors: lambda table: f"squared errors, row by row: {numbers(table.flat)}",
    scores.mean_by_output: lambda means: f"each output's mean: {numbers(means)}",
    scores.is_too_short_for_r2: lambda short: "one sample has no R²" * short,
    **dict.fromkeys(
        (scores.sums_of_squares, scores.variances_of),
        lambda both: f"unexplained: {numbers(both[0])}, of a total of {numbers(both[1])}",
    ),
    scores.has_no_spread: lambda constant: (
        f"constant outputs: {constant.sum()}" * constant.any().item()
    ),
}
"""By step, the line that tells its result, if there is anything to tell."""


def steps(case: Case) -> list[str]:
    with calls_of(WORDING) as calls:
        trusted_answer(case.request)
    lines = (WORDING[step](result) for step, result in calls)
    return ["", "The reference's steps:", *(f"  {line}" for line in lines if line)]


def difference(case: Case, answer: Answer) -> list[str]:
    first = first_mismatch(OPERATIONS[case.request["op"]], case, answer)
    if first is None:
        return []
    return [*steps(case), *departs_at(FAMILY, locate(case, answer), str(first))]
