"""Load the faulty ports and build their adapters.

Each set holds correct programs and a `faults.toml` of text edits that break them.
The faults and their stages are model-written and model-labelled.
"""

import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SETS = ("tuning", "held_out")
STAGES = ("distances", "search", "update", "order", "cut", "labels", "printing", "refusals")


@dataclass(frozen=True)
class Fault:
    """One mistake, and the stage that holds it."""

    stage: str
    what: str


@dataclass(frozen=True)
class Edit:
    """A replacement of text that occurs exactly once."""

    old: str
    new: str


@dataclass(frozen=True)
class FaultyPort:
    """A correct program, and the edits that give it its faults."""

    name: str
    program: Path
    faults: tuple[Fault, ...]
    edits: tuple[Edit, ...]


def load(set_name: str) -> list[FaultyPort]:
    """Return the faulty ports of `tuning` or `held_out`, in the order of their file."""
    if set_name not in SETS:
        raise ValueError(f"unknown set {set_name!r}: choose from {', '.join(SETS)}")
    folder = ROOT / set_name
    table = tomllib.loads((folder / "faults.toml").read_text(encoding="utf-8"))
    ports: dict[str, FaultyPort] = {}
    for entry in table["port"]:
        port = FaultyPort(
            name=entry["name"],
            program=folder / entry["program"],
            faults=tuple(Fault(**fault) for fault in entry["faults"]),
            edits=tuple(Edit(**edit) for edit in entry["edits"]),
        )
        if port.name in ports:
            raise ValueError(f"{port.name}: the name occurs twice")
        for fault in port.faults:
            if fault.stage not in STAGES:
                raise ValueError(f"{port.name}: unknown stage {fault.stage!r}")
        ports[port.name] = port
    return list(ports.values())


def edited_source(port: FaultyPort) -> str:
    """Return the port's program with its edits applied, one after another."""
    text = port.program.read_text(encoding="utf-8")
    for edit in port.edits:
        count = text.count(edit.old)
        if count != 1:
            raise ValueError(f"{port.name}: {edit.old!r} occurs {count} times, not once")
        text = text.replace(edit.old, edit.new)
    return text


def build(port: FaultyPort, folder: Path) -> list[str]:
    """Write the port into `folder`, compile it if need be, and return its adapter's command."""
    folder = folder.resolve()
    source = folder / port.program.name
    if source == port.program.resolve():
        raise ValueError(f"{port.name}: building in {folder} would overwrite the correct program")
    folder.mkdir(parents=True, exist_ok=True)
    source.write_text(edited_source(port), encoding="utf-8")
    match source.suffix:
        case ".js":
            return ["node", str(source)]
        case ".cpp":
            binary = str(source.with_suffix(""))
            flags = ["-std=c++17", "-O1", "-ffp-contract=off"]
            _compile(port, ["g++", *flags, "-o", binary, str(source)])
            return [binary]
        case ".rs":
            binary = str(source.with_suffix(""))
            flags = ["--edition", "2021", "-O", "-A", "warnings"]
            _compile(port, ["rustc", *flags, "-o", binary, str(source)])
            return [binary]
        case _:
            raise ValueError(f"{port.name}: no way to build {source.name}")


def _compile(port: FaultyPort, command: list[str]) -> None:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise RuntimeError(f"{port.name}: {command[0]} failed:\n{result.stderr}")
