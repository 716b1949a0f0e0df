"""The reference's steps, and where an answer leaves them."""

from collections.abc import Iterator

from conformance.operations.pca import FAMILY
from conformance.operations.pca.locating import located
from conformance.protocol.case import Answer, Case
from conformance.protocol.wording import departs_at, numbers
from lodestar_ref.pca.analysis import principal_components


def steps(case: Case) -> Iterator[str]:
    whole = principal_components(case.request["samples"], svd_solver=case.request["svd_solver"])
    count = case.expected["n_components"]
    yield from ["", f"Centre the samples on {numbers(whole.mean)}. By falling variance:"]
    for i, explained in enumerate(whole.explained_variance_ratio.cumsum()):
        axis = whole.components[i]
        fate = f"{numbers(axis)}, signed by entry {abs(axis).argmax()}" if i < count else "dropped"
        variance = f"variance {whole.explained_variance[i]:.6g}, {explained:.2%} so far"
        yield f"  axis {i}: {variance}: {fate}"


def difference(case: Case, answer: Answer) -> Iterator[str]:
    stage, why = located(case, answer)
    yield from departs_at(FAMILY, stage, why) if why else ()
