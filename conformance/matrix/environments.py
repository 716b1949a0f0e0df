"""A cached virtual environment for each set of pins, built with uv."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import filelock
import msgspec
import platformdirs
import uv

from conformance import standalone
from conformance.files import write_file
from conformance.matrix.pins import Pin
from conformance.protocol.case import Build
from conformance.text import one_line

SCRIPTS = Path(standalone.__file__).parent
READY = "build.json"
"""Written last. An environment without it is unfinished, and is built again."""
PATIENCE = 900
SEALED = ("-E",)
"""Without it, a user's PYTHONPATH could put other packages ahead of the pinned ones."""
STEERING = (
    "UV_OVERRIDE", "UV_CONSTRAINT", "UV_EXCLUDE", "UV_RESOLUTION", "UV_PROJECT", "UV_WORKING_DIR",
)  # fmt: skip
"""Variables that would make uv choose other versions than those asked for."""
INDEX_REMEDY = "connect to a package index (uv does not read pip.conf; set UV_DEFAULT_INDEX)"


class UnavailableError(Exception):
    """A version cannot be run here. The message gives the reason and the remedy."""


class Environment(msgspec.Struct, frozen=True):
    python: Path
    build: Build
    flags: tuple[str, ...] = ()

    @property
    def adapter(self) -> list[str]:
        return _script(self.python, self.flags, "scikit.py")


def default_cache() -> Path:
    return platformdirs.user_cache_path("lodestar-ref") / "environments"


def existing_environment(python: Path, flags: tuple[str, ...] = ()) -> Environment:
    """Any Python that can import scikit-learn."""
    output = _run(
        _script(python, flags, "probe.py"),
        f"{python} cannot run scikit-learn",
        "install scikit-learn there",
    )
    try:
        build = msgspec.json.decode(output.strip().split("\n")[-1], type=Build)
    except msgspec.DecodeError:
        raise UnavailableError(f"{python} does not act as a Python. Remedy: name one") from None
    return Environment(python, build, flags)


def pinned_environment(pin: Pin, cache: Path) -> Environment:
    """Build it if need be. Runs that ask at the same time wait for one build."""
    folder = cache.absolute() / f"sklearn-{pin.sklearn}-scipy-{pin.scipy}-numpy-{pin.numpy}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(cache / f"{folder.name}.lock"):
            build = _cached(folder) if python.exists() else None
            if build is None or _versions(build) != _versions(pin):
                build = _install(pin, folder, python)
    except OSError as error:
        raise UnavailableError(
            f"cannot use {cache}: {error.strerror}. Remedy: choose another with --cache"
        ) from None
    return Environment(python, build, SEALED)


def run_uv(*arguments: str, failure: str, remedy: str, stdin: str = "") -> str:
    command = [uv.find_uv_bin(), "--no-progress", "--color=never", *arguments]
    with tempfile.TemporaryDirectory() as neutral:
        # uv takes a project's settings from the nearest folder above it that has any.
        Path(neutral, "uv.toml").touch()
        return _run(command, failure, remedy, stdin, neutral)


def _cached(folder: Path) -> Build | None:
    try:
        return msgspec.json.decode((folder / READY).read_bytes(), type=Build)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def _versions(of: Build | Pin) -> str:
    return f"scikit-learn {of.sklearn}, scipy {of.scipy}, numpy {of.numpy}"


def _install(pin: Pin, folder: Path, python: Path) -> Build:
    (folder / READY).unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    run_uv(
        "venv", "--no-project", "--python", pin.python, str(folder),
        failure=f"no Python {pin.python} was found, and none could be downloaded",
        remedy="install one (with uv, pyenv or conda-forge) and put it on PATH",
    )  # fmt: skip
    run_uv(
        "pip", "install", "--python", str(python), "--only-binary", ":all:", *pin.requirements,
        failure="its wheels could not be installed",
        remedy=f"if this platform has no such wheels, use x86-64; else {INDEX_REMEDY}",
    )  # fmt: skip
    build = existing_environment(python, SEALED).build
    if _versions(build) != _versions(pin):
        raise UnavailableError(
            f"uv installed {_versions(build)} in place of {_versions(pin)}. "
            "Remedy: remove the override from your uv.toml, or set UV_NO_CONFIG=1"
        )
    write_file(folder / READY, msgspec.json.encode(build))
    return build


def _script(python: Path, flags: tuple[str, ...], name: str) -> list[str]:
    return [str(python), *flags, str(SCRIPTS / name)]


def _run(
    command: list[str], failure: str, remedy: str, stdin: str = "", cwd: str | None = None
) -> str:
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            input=stdin,
            cwd=cwd,
            encoding="utf-8",
            errors="replace",
            # The probe leaves bytecode behind, which halves each later start of the adapter.
            env={name: value for name, value in os.environ.items() if name not in STEERING}
            | {"PATH": _search_path(), "PYTHONDONTWRITEBYTECODE": "", "UV_NO_WRAP": "1"},
            timeout=PATIENCE,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        detail = str(error)
    else:
        if done.returncode == 0:
            return done.stdout
        # Both Python and uv end with the root cause, but uv may add hints after it.
        before_hints = re.split(r"(?m)^\s*hint: ", done.stderr)[0]
        detail = before_hints.strip().rpartition("\n")[2].strip().removeprefix("cause: ")
    raise UnavailableError(f"{failure} ({one_line(detail)}). Remedy: {remedy}")


def _search_path() -> str:
    """uv does not see through pyenv's shims, so it is shown the versions behind them."""
    root = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    versions = sorted([*root.glob("versions/*/bin"), *root.glob("pyenv-win/versions/*")])
    return os.pathsep.join([os.environ.get("PATH", ""), *map(str, versions)])
