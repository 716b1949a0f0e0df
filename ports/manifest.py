"""The ports that ports.toml lists, and how to build and check each. Run their commands from ROOT."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import msgspec

ROOT = Path(__file__).resolve().parents[1]


class Port(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    setup: list[list[str]] = []
    command: list[str]
    options: list[str] = []
    suites: list[str]

    @property
    def adapter(self) -> list[str]:
        return _filled(self.command)

    def set_up(self) -> None:
        """Build the port or fetch its library. Raises if a tool is missing or fails."""
        for tool, *arguments in map(_filled, self.setup):
            # On Windows npm is npm.cmd, which only a search of the path finds.
            subprocess.run([shutil.which(tool) or tool, *arguments], cwd=ROOT, check=True)

    def check_arguments(self, *options: str, suites: list[str] | None = None) -> list[str]:
        """What follows `lodestar-ref` to check this port, by default on all of its suites."""
        chosen = ["--name", self.name, "--suite", ",".join(suites or self.suites)]
        return ["check", *chosen, *self.options, *options, "--", *self.adapter]


def load_ports() -> dict[str, Port]:
    listed = tomllib.loads((ROOT / "ports" / "ports.toml").read_text(encoding="utf-8"))
    return {port.name: port for port in msgspec.convert(listed["port"], list[Port])}


def _filled(words: list[str]) -> list[str]:
    return [word.replace("{python}", sys.executable) for word in words]
