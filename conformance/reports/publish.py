"""Write a report: the page, and the Markdown, CSV and badge beside it."""

from pathlib import Path

from conformance.files import write_file
from conformance.reports.grid import build_grid
from conformance.reports.markdown import report_markdown
from conformance.reports.page import report_page
from conformance.reports.page.badge import badge
from conformance.reports.spreadsheets import differences_csv, grid_csv
from conformance.results.reading import Results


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
    for name, content in files.items():
        write_file(out / name, content)
    return out / "index.html"
