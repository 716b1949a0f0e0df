"""`docs`"""

from typing import Annotated

import typer

from conformance.commands import options as o


def docs(
    page: Annotated[
        str | None,
        typer.Argument(
            metavar="PAGE",
            help="A page, as in first-port; a section, as in docs/spec.md#the-cut; "
            "or a suite or operation, for its specification.",
        ),
    ] = None,
) -> None:
    """Print a page of the manual or the specification. Without one, list them."""
    from conformance.manual import contents, passage

    o.say(passage(page) if page else contents())
