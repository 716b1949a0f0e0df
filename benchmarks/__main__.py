"""Run the benchmarks, and print Markdown tables: `python -m benchmarks [PART...]`."""

import argparse
import pkgutil
import platform
from importlib import import_module
from importlib.metadata import version

import joblib

from benchmarks import commands, families, fits, harness, matrix, memory, own_data, parity
from conformance.reports.markup import table

PARTS = {
    "fits": fits.euclidean,
    "sizes": fits.sizes,
    "workflow": fits.workflow,
    "memory": memory.peaks,
    "harness": harness.ratios,
    "commands": commands.times,
    "cold-fit": own_data.cold_fits,
    "own-data": own_data.fits,
    "matrix": matrix.share,
    "parity": parity.fresh_fits,
} | {
    module.name: import_module(f"{families.__name__}.{module.name}").rows
    for module in pkgutil.iter_modules(families.__path__)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}")
    packages = ", ".join(f"{name} {version(name)}" for name in ("scikit-learn", "scipy", "numba"))
    print(
        f"{platform.machine()}, {joblib.cpu_count()} cores, Python {platform.python_version()}, {packages}"
    )
    for part in parts:
        print(f"\n## {part}\n\n{table(list(PARTS[part]()))}", flush=True)


if __name__ == "__main__":
    main()
