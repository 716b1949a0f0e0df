"""`adapter`"""

from enum import StrEnum
from typing import Annotated

import typer


class Implementation(StrEnum):
    REFERENCE = "reference"
    SKLEARN = "sklearn"


def adapter(implementation: Annotated[Implementation, typer.Argument()]) -> None:
    """Speak the protocol with the reference, or with the installed scikit-learn."""
    from conformance.runner.serve import serve

    if implementation == Implementation.SKLEARN:
        from conformance.standalone.scikit import answer

        serve(answer)
    else:
        from conformance.operations import trusted_answer

        serve(trusted_answer)
