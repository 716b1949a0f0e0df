"""The stage at which a scaler departs, by what its request asks for."""

from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import leaves


def locate(case: Case, answer: Answer) -> str:
    if "NaN" in leaves(case.request):
        return "missing"
    return "applying" if case.request.keys() - {"id", "op", "samples"} else "fitting"
