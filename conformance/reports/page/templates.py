"""The templates in this folder. Whatever goes into one comes out as printable, escaped text."""

import jinja2
from markupsafe import Markup

from conformance.text import counted, one_line, printable


def _as_text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("conformance.reports", "page"),
    autoescape=True,
    finalize=_as_text,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters |= {"counted": counted, "one_line": one_line, "number": "{:,}".format}
