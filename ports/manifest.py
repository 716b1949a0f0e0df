"""The ports, each a folder here with a lodestar.toml. Run their commands from ROOT."""

import shutil
import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path

from conformance.config import CONFIG_NAME, Config, read_config

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Port:
    folder: Path
    config: Config
    setup: list[str]

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def suites(self) -> list[str]:
        return self.config.suites

    @property
    def adapter(self) -> list[str]:
        """Each is a program and a file for it to run."""
        program, file = self.config.adapter
        return [program, f"ports/{self.name}/{file}"]

    def set_up(self) -> None:
        """Build the port or fetch its library. Raises if a tool is missing or fails."""
        if self.setup:
            tool, *arguments = self.setup
            # On Windows npm is npm.cmd, which only a search of the path finds.
            subprocess.run([shutil.which(tool) or tool, *arguments], cwd=self.folder, check=True)

    def check_arguments(self, *options: str, suites: list[str] | None = None) -> list[str]:
        """What follows `lodestar-ref` to gate this port, by default on all that it claims."""
        chosen = ["--suite", ",".join(suites)] if suites else []
        return ["check", "--config", f"ports/{self.name}/{CONFIG_NAME}", *chosen, *options]


def load_ports() -> dict[str, Port]:
    setups = tomllib.loads((ROOT / "ports" / "ports.toml").read_text(encoding="utf-8"))
    return {
        file.parent.name: Port(file.parent, read_config(file), setups.get(file.parent.name, []))
        for file in sorted(ROOT.glob(f"ports/*/{CONFIG_NAME}"))
    }
