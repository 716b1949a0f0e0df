"""`adapter`"""

from enum import StrEnum
from typing import Annotated

import typer


class Implementation(StrEnum):
    REFERENCE = "reference"
    SKLEARN = "sklearn"


def adapter(implementation: Annotated[Implementation, typer.Argument()]) -> None:
    """Speak the protocol with the reference, or with the installed scikit-learn."""
    from conformance.adapters.serve import serve

    if implementation == Implementation.SKLEARN:
        from conformance.adapters.standalone.scikit import answer

        serve(answer)
    else:
        from conformance.operations import reference_answer
        from lodestar_ref.speed.compiler import avoid_first_compile

        avoid_first_compile()
        serve(reference_answer)
