"""The few packages that `check` needs. Run as a module, this prints them for an installer.

A CI job installs lodestar-ref without its dependencies, so only the standard library is used here.
"""

import re
from importlib import metadata

GATE = ("filelock", "lazy-loader", "msgspec", "numpy", "psutil", "rich", "typer")
"""Their versions are those of pyproject.toml."""

_IMPORTED_AS = {"bs4": "beautifulsoup4", "sklearn": "scikit-learn"}


def dependencies() -> dict[str, str]:
    """What a full installation has: each package's name, and its requirement."""
    lines = (line for line in metadata.requires("lodestar-ref") or () if "extra ==" not in line)
    return {re.split(r"[^\w.-]", line)[0]: line for line in lines}


def missing_dependency(error: BaseException) -> str | None:
    """The package of a full installation whose absence caused `error`, if any."""
    if not isinstance(error, ModuleNotFoundError) or not error.name:
        return None
    name = _IMPORTED_AS.get(error.name, error.name.replace("_", "-"))
    return name if name in dependencies() else None


if __name__ == "__main__":
    print(*(dependencies()[name] for name in GATE), sep="\n")
