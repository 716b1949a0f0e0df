"""The reference's spectrum and embedding, and where an answer leaves them."""

from collections.abc import Iterator

from conformance.operations.spectral import FAMILY, SpectralAnswer
from conformance.operations.spectral.legality import fault, renumbered
from conformance.operations.spectral.locating import locate
from conformance.operations.spectral.screening import spectrum_of
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import typed
from conformance.protocol.wording import departs_at, numbers
from lodestar_ref.spectral.embedding import unscaled


def steps(case: Case) -> Iterator[str]:
    values, vectors, roots = spectrum_of(case.request)
    count = vectors.shape[1]
    yield ""
    yield f"The Laplacian's kept eigenvalues are {numbers(values[:count])}."
    yield f"The next are {numbers(values[count : count + 2])}."
    yield "The embedding, in which a column's sign and the basis for equal eigenvalues are free:"
    for i, row in enumerate(unscaled(vectors, roots)):
        label = case.expected["labels"][i]
        yield f"  sample {i}: degree {roots[i] ** 2:.6g}, at {numbers(row)}, label {label}"


def difference(case: Case, reply: Answer) -> Iterator[str]:
    answer = typed(reply, SpectralAnswer)
    if answer["labels"] != case.expected["labels"]:
        why = renumbered(case, answer) or fault(case, answer)
        yield from departs_at(FAMILY, locate(case, answer), str(why))
