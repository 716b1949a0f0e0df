"""How near a height must be."""

from conformance.protocol.case import Case, Tolerance

RELATIVE = 1e-9
COSINE_FLOOR = 1e-14


def height_tolerance(case: Case) -> Tolerance:
    """Relative, with a floor for heights of zero that is set by the tree's own finest scale.

    A cosine or correlation distance is a difference from 1, so its error does not shrink with it.
    Under a graph, scikit-learn's single linkage cannot tell a length below 2**-52 from zero.
    """
    if case.tolerance:
        return case.tolerance
    request, heights = case.request, case.expected["distances"]
    floor = max(
        RELATIVE * min((abs(height) for height in heights if height), default=0.0),
        COSINE_FLOOR * (request["metric"] in ("cosine", "correlation")),
        2.0**-52 * (request["linkage"] == "single" and "connectivity" in request),
    )
    return Tolerance(RELATIVE, floor)
