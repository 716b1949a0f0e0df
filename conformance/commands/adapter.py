"""`adapter`"""

from enum import StrEnum
from typing import Annotated

import typer


class Implementation(StrEnum):
    REFERENCE = "reference"
    SKLEARN = "sklearn"


def adapter(implementation: Annotated[Implementation, typer.Argument()]) -> None:
    """Be an adapter for the reference or for scikit-learn. It answers on standard output."""
    from conformance.runner.serve import serve

    if implementation == Implementation.SKLEARN:
        from conformance.standalone.scikit import answer

        serve(answer)
    else:
        from conformance.operations import trusted_answer

        serve(trusted_answer)
