"""The templates of every language, filled in for some operations."""

from collections.abc import Iterable
from pathlib import Path

import jinja2

from conformance.starters.messages import camel_case, pascal_case, signatures

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    trim_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)
TEMPLATES.filters |= {"pascal": pascal_case, "camel": camel_case}


def source_files(
    language: str, names: Iterable[str], operations: Iterable[str], **values: object
) -> dict[str, str]:
    """With `in_test=True`, a test calls the port's functions, and there is no program to start."""
    values = {"operations": signatures(operations), "in_test": False} | values
    return {n: TEMPLATES.get_template(f"{language}/{n}.jinja").render(values) for n in names}
