"""The templates in html/. Whatever goes into one comes out as printable, escaped text."""

from datetime import UTC, datetime
from urllib.parse import quote, urlencode

import jinja2
from markupsafe import Markup

from conformance.operations import SUITES
from conformance.protocol.operation import WHOLE_ANSWER
from conformance.reports import findings, levels
from conformance.reports.grid import families_of, title_of
from conformance.reports.page.terms import TERMS
from conformance.reports.tally import checks_of
from conformance.text import counted, one_line, printable


def link(**fields: object) -> str:
    """The address of a view of the page, as js/address.js reads it."""
    return "#" + urlencode({k: v for k, v in fields.items() if v != ""}, quote_via=quote)


def _in_utc(started: str) -> str:
    try:
        time = datetime.fromisoformat(started)
        return (
            f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if time.tzinfo else f"{started} (no zone)"
        )
    except (ValueError, OverflowError):
        return one_line(started, 40)


def _as_text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("conformance.reports", "page/html"),
    autoescape=True,
    finalize=_as_text,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters |= {
    "counted": counted,
    "one_line": one_line,
    "number": "{:,}".format,
    "in_utc": _in_utc,
    "titled": title_of,
    "checks": lambda group: () if checks_of(group) == WHOLE_ANSWER else checks_of(group),
}
TEMPLATES.globals |= {
    "findings": findings,
    "levels": levels,
    "families_of": families_of,
    "link": link,
    "terms": TERMS,
    "holds": {name: suite.holds.replace("`", "") for name, suite in SUITES.items()},
}
