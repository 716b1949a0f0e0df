"""Write a report: the page, and the Markdown, CSV and badge beside it."""

import re
from pathlib import Path

from conformance.outputs import OutputFolder
from conformance.reports.grid import build_grid
from conformance.reports.markdown import report_markdown
from conformance.reports.page import report_page
from conformance.reports.page.badge import badge
from conformance.reports.spreadsheets import differences_csv, grid_csv
from conformance.results.reading import Results

SIGNATURES = {
    "report.md": rb"\A# Compatibility report\r?\n.*\n\| suite \| SHA-256 \|",
    "report.csv": rb"\Arun,kind,platform,suite,linkage,judged,",
    "differences.csv": rb"\Arun,kind,platform,suite,group,id,",
    "badge.svg": rb'\A<svg [^>]*aria-label="scikit-learn parity: ',
    "index.html": rb"<footer>Made by lodestar-ref\.",
}
"""What tells each file from a user's own of that name. They must match every release's output."""


def report_folder(out: Path) -> OutputFolder:
    """Raises at once if a report there would replace anything but an earlier report."""
    folder = OutputFolder(
        out, lambda name, content: bool(re.search(SIGNATURES[name], content, re.S))
    )
    folder.check(SIGNATURES)
    return folder


def publish(results: Results, out: Path) -> Path:
    """Nothing is written until all of it is made. Returns the page."""
    grid = build_grid(results)
    files = {
        "report.md": report_markdown(results, grid),
        "report.csv": grid_csv(grid),
        "differences.csv": differences_csv(grid),
        "badge.svg": badge(grid),
        "index.html": report_page(results, grid),
    }
    report_folder(out).write(files)
    return out / "index.html"
