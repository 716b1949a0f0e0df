"""A badge for a README: a lone port's verdict, or else scikit-learn's, or else the ports'."""

from conformance.reports.grid import Grid
from conformance.reports.page.templates import TEMPLATES
from conformance.text import one_line

GREEN, AMBER, RED, GREY = "#1a7f4b", "#946200", "#b3261e", "#6b6b6b"
CHARACTER_WIDTH = 6.4


def badge(grid: Grid) -> str:
    label, message, colour = _content(grid)
    left, right = (round(len(text) * CHARACTER_WIDTH) + 12 for text in (label, message))
    return TEMPLATES.get_template("badge.svg.jinja").render(
        label=label, message=message, colour=colour, left=left, right=right
    )


def _content(grid: Grid) -> tuple[str, str, str]:
    ports, builds = grid.of_kind("port"), grid.of_kind("sklearn")
    if len(ports) == 1:
        rows, total = ports, ports[0].total
        message = (
            f"{total.judged - total.failing - total.undecided:,}/{total.judged + total.not_run:,}"
        )
        message += f" {ports[0].entry.levels}" + ", trees only" * (not ports[0].run.labels_checked)
        message += f", as {ports[0].run.expected_version}" * bool(ports[0].run.expected_version)
        message += f", {total.undecided:,} undecided" * bool(total.undecided)
        message += ", incomplete" * (not ports[0].entry.complete)
    else:
        listed = builds or ports or grid.rows
        rows = [*listed, *grid.of_kind("reference")]
        noun = "builds as expected" if builds else "conform"
        good = sum(row.passes if builds else row.conforms for row in listed)
        message = f"{good}/{len(listed)} {noun}"
    if covered := {row.entry.coverage.brief for row in rows if row.total.judged}:
        message += f", {one_line(covered.pop(), 60) if len(covered) == 1 else 'on differing cases'}"
    if any(row.total.failing for row in rows):
        colour = RED
    elif all(row.conforms for row in rows):
        colour = GREEN
    else:
        colour = AMBER if any(row.total.judged for row in rows) else GREY
    return "scikit-learn parity", message, colour
