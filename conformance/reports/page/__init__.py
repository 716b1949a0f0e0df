"""The report as one HTML page that needs no other file and no network."""

import base64
import hashlib
from importlib.resources import files

from markupsafe import Markup

from conformance.reports import findings
from conformance.reports.grid import Grid, Tally
from conformance.reports.page.payload import build_payload
from conformance.reports.page.templates import TEMPLATES
from conformance.reports.trend import trend_of
from conformance.results.reading import Results

SCRIPTS = ("dom.js", "figures.js", "viewer.js", "list.js")
STYLES = ("base.css", "grid.css", "sections.css", "viewer.css")


def report_page(results: Results, grid: Grid) -> str:
    script = _joined(SCRIPTS)
    return TEMPLATES.get_template("index.html.jinja").render(
        grid=grid,
        changes=results.changes,
        findings=findings,
        trend_of=trend_of,
        empty=Tally(),
        payload=build_payload(grid, results.changes),
        style=_joined(STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _joined(names: tuple[str, ...]) -> Markup:
    return Markup("".join((files(__name__) / name).read_text(encoding="utf-8") for name in names))
