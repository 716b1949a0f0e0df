"""What a dataset is there to catch, for the notes of the cases that use it."""

import re
from collections.abc import Mapping

_SHAPE = re.compile(r"-\d+(?:x(?P<features>\d+))?$")
_POWER = re.compile(r"times-2e(-?\d+)")
_WIDE = 64

_FAMILY_NOTES = {
    "alphabet": "Few distinct values, to catch a wrong tie-break.",
    "signed": "Small integers of either sign, to catch a wrong tie-break or a lost sign.",
    "binary": "Zeros and ones, to catch a wrong tie-break.",
    "lattice": "A grid in order, to catch a wrong tie-break.",
    "shuffled": "A grid out of order, to catch ties broken by position in place of index.",
    "line": "Points on a line with repeated gaps, to catch a wrong tie-break.",
    "funnel": "Shrinking gaps, to catch faults in a long chain of neighbours.",
    "duplicates": "Repeated points, to catch a distance of zero taken for none.",
    "equal": "One point repeated, so that the tie rule alone decides.",
    "simplex": "Corners of a simplex, to catch a formula that rounds in another order.",
    "mirrored": "A cloud and its mirror image, to catch a wrong tie-break between subtrees.",
    "nested": "A motif repeated at several scales, to catch a wrong tie-break between subtrees.",
    "offset": "Values far from the origin, to catch float32 or an expanded square.",
    "scaled": "Large integers, to catch arithmetic in float32 or in integers.",
    "near-ties": "Gaps that are equal or nearly so, to catch a tolerance or a missing root.",
    "extreme": "Huge or tiny values, to catch an epsilon or a finite stand-in for infinity.",
    "tenths": "Ties on paper that rounding breaks, to catch arithmetic in another order.",
    "floats": "Random doubles, as a control: a failure here is not about breaking ties.",
    "signed-zeros": "-0.0 and 0.0 are one value, although their bits differ.",
}


def dataset_note(name: str, named: Mapping[str, str]) -> str:
    """For a name such as `alphabet-12x3`. `named` has the notes of a suite's own datasets."""
    kind = _SHAPE.sub("", name)
    if own := named.get(name) or named.get(kind):
        return own
    if power := _POWER.search(name):
        if int(power[1]) < 0:
            return "Tiny values, to catch an epsilon or an underflow."
        return "Huge values, to catch an overflow or a finite stand-in for infinity."
    if (shape := _SHAPE.search(name)) and int(shape["features"] or 0) >= _WIDE:
        return "Many features, to catch a bit set, a fixed buffer or a blocked sum."
    return _FAMILY_NOTES.get(kind, "")


def with_power_spelt_out(note: str, case_id: str) -> str:
    """An id's `2e-200` reads as a decimal number, which it is not."""
    if power := _POWER.search(case_id):
        return f"{note} In the id, {power[0]} means times 2^{power[1]}."
    return note
