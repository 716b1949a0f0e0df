#!/usr/bin/env python3
"""A Linux arm64 Python with scikit-learn's own arm64 wheels, under qemu-user.

    lodestar-ref matrix --python reports/arm64.py

Needs Debian or Ubuntu with the packages qemu-user and debian-archive-keyring, and lodestar-ref in
the `python3` on PATH. The first run unpacks what it needs into the user's cache, without root.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import filelock
import uv

from conformance.matrix.environments import default_cache
from conformance.matrix.pins import PINS

PYTHON = "3.11"
"""What Debian 12 has."""
PIN = next(pin for pin in PINS if pin.version == "1.9")
"""The newest that runs on it."""
SOURCE = (
    "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] "
    "http://deb.debian.org/debian bookworm main\n"
)


def main() -> None:
    if not shutil.which("qemu-aarch64"):
        sys.exit("qemu-aarch64 is missing; install the package qemu-user")
    folder = default_cache() / f"arm64-sklearn-{PIN.sklearn}"
    root, packages, ready = folder / "root", folder / "packages", folder / "ready"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(f"{folder}.lock"):
        if not ready.exists():
            shutil.rmtree(folder, ignore_errors=True)
            unpack_debian(folder / "apt", root)
            install_wheels(packages)
            ready.touch()
    # The processor is named because numpy and OpenBLAS choose their kernels by it.
    words = [
        *("qemu-aarch64", "-cpu", "neoverse-n1", "-L", str(root)),
        *("-E", f"PYTHONPATH={packages}", "-E", "OPENBLAS_NUM_THREADS=1"),
        *(str(root / f"usr/bin/python{PYTHON}"), "-s", *sys.argv[1:]),
    ]
    os.execvp(words[0], words)


def unpack_debian(state: Path, root: Path) -> None:
    for name in ("lists/partial", "archives/partial", "parts"):
        (state / name).mkdir(parents=True)
    (state / "status").touch()
    (state / "sources.list").write_text(SOURCE, encoding="utf-8")
    settings = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "Dir::State": state,
        "Dir::State::status": state / "status",
        "Dir::Cache": state,
        "Dir::Etc::SourceList": state / "sources.list",
        "Dir::Etc::SourceParts": state / "parts",
        "Debug::NoLocking": "true",
    }
    apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in settings.items())]
    run(*apt, "update")
    run(
        *apt,
        "install",
        "--download-only",
        "--no-install-recommends",
        f"python{PYTHON}",
        "libstdc++6",
    )
    for package in sorted((state / "archives").glob("*.deb")):
        run("dpkg-deb", "--extract", package, root)
    shutil.rmtree(state)


def install_wheels(target: Path) -> None:
    run(
        uv.find_uv_bin(), "pip", "install", "--quiet", "--target", target, "--only-binary", ":all:",
        "--python", sys.executable, "--python-version", PYTHON,
        "--python-platform", "aarch64-manylinux_2_28", *PIN.requirements,
    )  # fmt: skip


def run(*words: str | Path) -> None:
    subprocess.run(words, check=True, stdout=sys.stderr)


if __name__ == "__main__":
    main()
