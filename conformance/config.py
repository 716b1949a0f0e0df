"""lodestar.toml: what a port claims. Its paths are relative to the file."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from conformance.errors import CannotJudgeError
from conformance.files import read_json_bytes
from conformance.protocol.case import Precision

CONFIG_NAME = "lodestar.toml"
WIDTH = 90

LevelName = Literal["exact", "close", "equivalent", "valid"]
Text = Annotated[str, msgspec.Meta(pattern=r"\S")]
Seconds = Annotated[float, msgspec.Meta(gt=0)]


class Exclude(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    cases: Annotated[list[Text], msgspec.Meta(min_length=1)]
    """Patterns, as for --exclude."""
    reason: Text


class Config(
    msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True
):
    name: str = ""
    command: list[str] = []
    """The adapter. It runs in the file's folder, and {python} is the Python of lodestar-ref."""
    suites: list[str] = []
    linkages: list[str] = []
    metrics: list[str] = []
    ids: list[str] = []
    fixtures: str = ""
    sklearn: str = ""
    level: LevelName = "exact"
    labels: bool = True
    precision: Precision = "double"
    baseline: str = ""
    timeout: Seconds | None = None
    startup_timeout: Seconds = 20
    levels: dict[str, LevelName] = {}
    """By suite, by linkage or operation, or by both, as in "metrics/average"."""
    exclude: list[Exclude] = []

    @property
    def adapter(self) -> list[str]:
        return [word.replace("{python}", sys.executable) for word in self.command]


def read_config(path: Path) -> Config:
    try:
        return msgspec.toml.decode(read_json_bytes(path), type=Config)
    except (ValueError, RecursionError) as error:
        keys = ", ".join(Config.__struct_fields__)
        hint = f"; the keys are {keys}, and in [[exclude]], cases and reason"
        raise CannotJudgeError(f"{path}: {error}{hint * ('unknown' in str(error))}") from None


def render_config(config: Config) -> str:
    """As TOML, without the keys that have their defaults."""
    fields = msgspec.to_builtins(config)
    levels, exclusions = fields.pop("levels", {}), fields.pop("exclude", [])
    tables = [("", fields), ("[levels]\n", levels), *(("[[exclude]]\n", e) for e in exclusions)]
    return "\n".join(
        heading + "".join(_assignment(*entry) for entry in table.items())
        for heading, table in tables
        if table
    )


def _assignment(key: str, value: object) -> str:
    bare = key.isascii() and key.replace("-", "_").isidentifier()
    indent = 4 if len(_toml(value)) > WIDTH else 0
    return f"{key if bare else _toml(key)} = {_toml(value, indent)}\n"


def _toml(value: object, indent: int = 0) -> str:
    """Strings, numbers and lists of them are written as in JSON."""
    return (
        msgspec.json.format(msgspec.json.encode(value), indent=indent)
        .decode()
        .replace("\x7f", "\\u007f")
    )
