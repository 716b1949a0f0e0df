"""In float32, which shares give the same sizes."""

from math import ceil, floor

from conformance.protocol.case import Case, Tolerance
from conformance.protocol.single import rounded, usual_tolerance


def tolerance(case: Case) -> Tolerance | None:
    for name, whole in (("test_size", ceil), ("train_size", floor)):
        share = case.request.get(name, 0)
        if share < 1 and whole(rounded(rounded(share) * case.size)) != whole(share * case.size):
            return None
    return usual_tolerance(case)
