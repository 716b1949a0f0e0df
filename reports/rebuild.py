"""Rebuild the report in this folder, and its picture: `python reports/rebuild.py`.

It runs every pinned scikit-learn, the arm64 wheels and the ports, so it needs what arm64.py and
ports/ need, and Playwright with Chromium. It changes nothing here unless all of them ran.
"""

import argparse
import os
import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import chromium

from conformance.files import read_file, write_file
from conformance.matrix.pins import PINS
from conformance.reports.findings import mixed_fixtures
from conformance.reports.grid import build_grid
from conformance.reports.publish import publish
from conformance.results.reading import Results, read_results

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "lodestar-report"
"""Keeps what is too large to commit: the results files and differences.csv."""
PUBLISHED = ("index.html", "report.md", "report.csv", "badge.svg", "overview.png")
MATRICES = {
    "matrix": ["--sklearn", ",".join(pin.version for pin in PINS)],
    "arm64": ["--python", "reports/arm64.py"],
}
PORTS = runpy.run_path(str(ROOT / "ports" / "manifest.py"))["load_ports"]()


def main() -> None:
    names = [*MATRICES, *PORTS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--reuse", type=Path, metavar="DIR", help="keep each NAME.json in DIR, and run the rest"
    )
    parser.add_argument(
        "--only", nargs="+", choices=names, metavar="NAME", help="run these, and publish nothing"
    )
    options = parser.parse_args()
    # Results name "python", not a path on this machine, so PATH must lead to this one.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    files = {name: (options.reuse or WORK).resolve() / f"{name}.json" for name in names}
    for name in options.only or names:
        if options.only or not (options.reuse and files[name].exists()):
            write_file(files[name], results_of(name))
    if options.only:
        return
    results = read_results(list(files.values()))
    refuse_unfit(results, list(files.values()))
    take_picture(publish(results, WORK), WORK / "overview.png")
    for name in PUBLISHED:
        write_file(HERE / name, read_file(WORK / name))


def results_of(name: str) -> bytes:
    with TemporaryDirectory() as folder:
        file = Path(folder) / "results.json"
        if name in MATRICES:
            words, statuses = ["matrix", *MATRICES[name], "--out", folder], (0,)
        else:
            PORTS[name].set_up()
            words, statuses = unexcused(name, file), (0, 1)
        status = subprocess.run([sys.executable, "-m", "conformance", *words], cwd=ROOT).returncode
        if status not in statuses:
            sys.exit(f"{name} exited with status {status}; the report was left as it was")
        content = read_file(file)
    # A crash's standard error names the files that it passed through.
    for own in (sys.prefix, ROOT):
        content = content.replace(f"{own}{os.sep}".encode(), b"")
    return content


def unexcused(name: str, results: Path) -> list[str]:
    """All of the port's suites, without its levels and exclusions, so that every departure shows."""
    config = PORTS[name].config
    return [
        *("check", "--name", name, "--suite", ",".join(config.suites), "--json", str(results)),
        *(["--precision", "single"] if config.precision == "single" else []),
        *(["--no-labels"] if config.labels is False else []),
        *("--", *("python" if word == sys.executable else word for word in PORTS[name].adapter)),
    ]


def refuse_unfit(results: Results, files: list[Path]) -> None:
    for entry in results.current:
        if not entry.complete:
            sys.exit(f"{entry.run.name} was not run to the end: {entry.run.stopped}")
    if mixed := mixed_fixtures(build_grid(results)):
        sys.exit(f"the results were made with different fixtures for: {', '.join(mixed)}")
    for path in files:
        content = read_file(path)
        for folder in (ROOT, Path.home(), sys.prefix):
            if f"{folder}{os.sep}".encode() in content:
                sys.exit(f"{path} names {folder}, which is a folder of this machine")


def take_picture(report: Path, picture: Path) -> None:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900}, color_scheme="light")
        page.goto(report.as_uri())
        bottom = page.locator("#ports").evaluate("ports => ports.getBoundingClientRect().bottom")
        clip = {"x": 0, "y": 0, "width": 1280, "height": min(bottom + 16, 900)}
        page.screenshot(path=picture, clip=clip, full_page=True)


if __name__ == "__main__":
    main()
