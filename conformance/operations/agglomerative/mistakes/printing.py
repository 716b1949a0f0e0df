"""The right tree, written out in another convention or with digits lost."""

from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context
from math import sqrt

import numpy as np

from conformance.protocol.case import Answer
from conformance.protocol.mistake import Topic, printed

mistake = Topic("Printing", "core", "printing")
ALL_DIGITS = "Print the shortest form that reads back the same, or 17 significant digits."
NODE_NUMBERS = "Number the samples from 0, and the node of row k as n + k."
WARD_SCALE = "Report sqrt(2ab / (a + b)) times the gap between the centroids."


def with_heights(answer: Answer, write: Callable[[float], float | str]) -> Answer:
    """NaN and the infinities are text already."""
    heights = [h if isinstance(h, str) else float(write(h)) for h in answer["distances"]]
    return answer | {"distances": heights}


def _nodes(answer: Answer, write: Callable[[int, int], int]) -> Answer:
    n = len(answer["labels"])
    return answer | {"children": [[write(a, n), write(b, n)] for a, b in answer["children"]]}


@mistake(
    printed, "Heights are printed to 15 significant digits, as R and older .NET do.", ALL_DIGITS
)
def heights_printed_to_15_digits(answer: Answer) -> Answer:
    return with_heights(answer, "{:.15g}".format)


@mistake(printed, "Heights are printed to 16 significant digits, which is one too few.", ALL_DIGITS)
def heights_printed_to_16_digits(answer: Answer) -> Answer:
    return with_heights(answer, "{:.16g}".format)


@mistake(
    printed,
    "Heights are printed by JavaScript's toPrecision(15), which rounds halves up.",
    ALL_DIGITS,
)
def heights_printed_by_to_precision(answer: Answer) -> Answer:
    return with_heights(
        answer, lambda h: str(Context(15, ROUND_HALF_UP).create_decimal_from_float(h))
    )


@mistake(printed, "Heights are printed to 10 decimals.", ALL_DIGITS)
def heights_printed_to_10_decimals(answer: Answer) -> Answer:
    return with_heights(answer, "{:.10f}".format)


@mistake(printed, "Heights are printed to 12 significant digits.", ALL_DIGITS)
def heights_printed_to_12_digits(answer: Answer) -> Answer:
    return with_heights(answer, "{:.12g}".format)


@mistake(printed, "Heights are printed to 7 significant digits, as R's cat does.", ALL_DIGITS)
def heights_printed_to_7_digits(answer: Answer) -> Answer:
    return with_heights(answer, "{:.7g}".format)


@mistake(
    printed, "Heights are printed to 6 significant digits, as %g and C++ streams do.", ALL_DIGITS
)
def heights_printed_to_6_digits(answer: Answer) -> Answer:
    return with_heights(answer, "{:.6g}".format)


@mistake(printed, "Heights are printed to 6 decimals, as %f and std::to_string do.", ALL_DIGITS)
def heights_printed_to_6_decimals(answer: Answer) -> Answer:
    return with_heights(answer, "{:.6f}".format)


@mistake(printed, "Heights are printed to 4 decimals, as jsonlite does by default.", ALL_DIGITS)
def heights_printed_to_4_decimals(answer: Answer) -> Answer:
    return with_heights(answer, "{:.4f}".format)


@mistake(printed, "Heights are returned in single precision.", "Return doubles.")
def heights_returned_as_float32(answer: Answer) -> Answer:
    return with_heights(answer, lambda height: float(np.float32(height)))


@mistake(printed, "Heights are reported squared.", "Report their roots.")
def heights_squared(answer: Answer) -> Answer:
    return with_heights(answer, lambda height: height * height)


@mistake(
    printed, "Ward's heights lack the factor 2 under the root.", WARD_SCALE, "ward", stage="update"
)
def ward_without_factor_two(answer: Answer) -> Answer:
    return with_heights(answer, lambda height: height / sqrt(2))


@mistake(
    printed,
    "Ward's heights are the growth in the sum of squares, d²/2.",
    WARD_SCALE,
    "ward",
    stage="update",
)
def ward_heights_as_variance(answer: Answer) -> Answer:
    return with_heights(answer, lambda height: height * height / 2)


@mistake(printed, "Nodes are numbered from 1, as in MATLAB and Julia.", NODE_NUMBERS, stage="order")
def nodes_from_one(answer: Answer) -> Answer:
    return _nodes(answer, lambda node, n: node + 1)


@mistake(
    printed,
    "Samples are negative and merges count from 1, as in R's hclust.",
    NODE_NUMBERS,
    stage="order",
)
def nodes_signed_as_in_r(answer: Answer) -> Answer:
    return _nodes(answer, lambda node, n: -node - 1 if node < n else node - n + 1)


@mistake(printed, "The first merge creates node n + 1.", NODE_NUMBERS, stage="order")
def merged_nodes_one_too_high(answer: Answer) -> Answer:
    return _nodes(answer, lambda node, n: node + (node >= n))


@mistake(
    printed,
    "Rows name each cluster by its highest sample, its slot, and not by its node.",
    NODE_NUMBERS,
    stage="order",
)
def slots_in_place_of_nodes(answer: Answer) -> Answer:
    slot = list(range(len(answer["labels"])))
    for a, b in answer["children"]:
        slot.append(max(slot[node] if 0 <= node < len(slot) else node for node in (a, b)))
    rows = _nodes(answer, lambda node, n: slot[node] if 0 <= node < len(slot) else node)["children"]
    return answer | {"children": [sorted(row) for row in rows]}
