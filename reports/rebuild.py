"""Rebuild the report in this folder, and its picture: `python reports/rebuild.py`.

It runs every pinned scikit-learn, the arm64 wheels and the ports, so it needs what arm64.py and
ports/ need, and Playwright with Chromium. It changes nothing here unless all of them ran.
"""

import os
import runpy
import subprocess
import sys
from pathlib import Path

from browser import chromium

from conformance.files import read_file, write_file
from conformance.matrix.pins import PINS
from conformance.results.reading import read_results

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "lodestar-report"
"""Keeps what is too large to commit: the results files and differences.csv."""
PUBLISHED = ("index.html", "report.md", "report.csv", "badge.svg", "overview.png")


def main() -> None:
    # Results name "python", not a path on this machine, so PATH must lead to this one.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    versions = ",".join(pin.version for pin in PINS)
    lodestar("matrix", "--sklearn", versions, "--python", "reports/arm64.py", "--out", WORK)
    results = [WORK / "results.json"]
    for port in runpy.run_path(str(ROOT / "ports" / "manifest.py"))["load_ports"]().values():
        port.set_up()
        results.append(WORK / f"{port.name}.json")
        words = port.check_arguments("--json", results[-1])
        results[-1].unlink(missing_ok=True)
        lodestar(*("python" if word == sys.executable else word for word in words), may_differ=True)
    refuse_unfit(results)
    lodestar("report", *results, "--out", WORK)
    take_picture(WORK / "index.html", WORK / "overview.png")
    for name in PUBLISHED:
        write_file(HERE / name, read_file(WORK / name))


def lodestar(*words: str | Path, may_differ: bool = False) -> None:
    status = subprocess.run([sys.executable, "-m", "conformance", *words], cwd=ROOT).returncode
    if status not in (0, int(may_differ)):
        sys.exit(f"`{words[0]}` exited with status {status}; the report was left as it was")


def refuse_unfit(results: list[Path]) -> None:
    for entry in read_results(results).current:
        if not entry.complete:
            sys.exit(f"{entry.run.name} was not run to the end: {entry.run.stopped}")
    for path in results:
        for folder in (ROOT, Path.home(), sys.prefix):
            if f"{folder}{os.sep}".encode() in read_file(path):
                sys.exit(f"{path} names {folder}, which is a folder of this machine")


def take_picture(report: Path, picture: Path) -> None:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1480, "height": 1200}, color_scheme="light")
        page.goto(report.as_uri())
        bottom = page.locator("#grid").evaluate("grid => grid.getBoundingClientRect().bottom")
        page.screenshot(path=picture, clip={"x": 0, "y": 0, "width": 1480, "height": bottom + 16})


if __name__ == "__main__":
    main()
