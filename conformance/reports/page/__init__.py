"""The report as one HTML page that needs no other file and no network."""

import base64
import hashlib
import json
from importlib.resources import files

from markupsafe import Markup

from conformance.operations import FAMILIES
from conformance.protocol.verdicts import Grade
from conformance.reports.causes import differences_of
from conformance.reports.grid import Grid, Row
from conformance.reports.page.details import Detail, pack_details
from conformance.reports.page.listing import pack_listing
from conformance.reports.page.packing import packed
from conformance.reports.page.templates import TEMPLATES
from conformance.results.model import Evidence
from conformance.results.reading import Results
from conformance.runner.run import EVIDENCE_SIZE

MOST_BYTES = 4_950_000
KIT = ("dom.js", "plot.js", "points.js", "fields.js")
"""What a family's picture.js may use."""
SCRIPTS = ("address.js", "viewer.js", "list.js", "views.js")
STYLES = ("base.css", "overview.css", "sections.css", "viewer.css")


def report_page(results: Results, grid: Grid) -> str:
    by_row = {row: differences_of(row) for row in grid.rows}
    # What does not fit is dropped from the end: the worst examples of the commonest kinds.
    differences = sorted((d for found in by_row.values() for d in found), key=lambda d: d.rank)
    script = _script()
    frame = {
        "grid": grid,
        "changes": results.changes,
        "examples": by_row,
        "panels": packed([_panels(row) for row in grid.rows]),
        "style": _joined("css", STYLES),
        "narrow_style": _joined("css", ("narrow.css",)),
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "differences": len(differences),
    }
    page = TEMPLATES.get_template("index.html.jinja")
    budget = MOST_BYTES - len(
        page.render(frame, listing="", details="", listed=0, shown=0).encode()
    )
    listing, listed = pack_listing(grid, differences, results.changes, budget // 2)
    witnesses = [change.witness for change in results.changes]
    wanted = [
        Detail(Evidence(w.request, w.after, w.before), drawable=w.size <= EVIDENCE_SIZE)
        for w in witnesses
    ]
    wanted += [
        Detail(d.case.evidence, d.case.stderr, d.case.grade != Grade.ERROR)
        for d in differences[:listed]
    ]
    details, shown = pack_details(wanted, budget - len(listing))
    shown = max(0, shown - len(witnesses))
    return page.render(frame, listing=listing, details=details, listed=listed, shown=shown)


def _panels(row: Row) -> dict[str, str]:
    """The markup of the row's own view, under "", and of its view of each family."""
    family = TEMPLATES.get_template("family.html.jinja")
    panels = {name: family.render(row=row, family=name) for name in row.families}
    return panels | {"": TEMPLATES.get_template("run.html.jinja").render(row=row)}


def _script() -> Markup:
    pictures = "".join(
        f"PICTURES.set({json.dumps(family.name)}, (() => {{\n{family.picture}return picture;\n}})());\n"
        for family in FAMILIES
        if family.picture
    )
    return _joined("js", KIT) + Markup(pictures) + _joined("js", SCRIPTS)


def _joined(folder: str, names: tuple[str, ...]) -> Markup:
    return Markup("".join((files(__name__) / folder / name).read_text("utf-8") for name in names))
