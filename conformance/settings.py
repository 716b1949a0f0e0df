"""What a command is to do: its options, over what lodestar.toml says."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from conformance.cases.patterns import Exclusion
from conformance.cases.selection import Selection
from conformance.config import CONFIG_NAME, Config, read_config
from conformance.errors import CannotJudgeError
from conformance.protocol.verdicts import Grade
from conformance.results.levels import Levels

FILTERS = ("linkages", "metrics", "ids")


@dataclass(frozen=True)
class Settings:
    config: Config
    """With the options in place, and its paths relative to the working folder."""
    exclusions: Sequence[Exclusion] = ()
    file: Path | None = None
    """The one that was read."""
    adapter: list[str] = field(default_factory=list)
    folder: Path | None = None
    """Where the adapter runs, if its command is the file's."""
    notes: Sequence[str] = ()

    @property
    def selection(self) -> Selection:
        config = self.config
        return Selection(
            source=Path(config.fixtures) if config.fixtures else None,
            suites=config.suites,
            linkages=config.linkages,
            metrics=config.metrics,
            ids=config.ids,
            sklearn=config.sklearn or None,
            labels=config.labels,
            precision=config.precision,
            exclusions=self.exclusions,
        )

    @property
    def levels(self) -> Levels:
        named = {name: Grade(level) for name, level in self.config.levels.items()}
        return Levels(Grade(self.config.level), named)

    @property
    def baseline(self) -> Path | None:
        return Path(self.config.baseline) if self.config.baseline else None

    @property
    def options(self) -> list[str]:
        """What another command needs to read the same file."""
        return ["--config", str(self.file)] if self.file else []

    @property
    def replay(self) -> list[str]:
        """What `check` needs to judge other cases in the same way."""
        config = self.config
        return [
            *self.options,
            *["--no-labels"] * (not config.labels),
            *["--precision", config.precision] * (config.precision == "single"),
            *["--level", config.level] * (not config.levels),
            *["--", *self.adapter] * (self.folder is None),
        ]


def settings_for(
    file: Path | None,
    command: Sequence[str] | None,
    *,
    search: bool = True,
    exclude: Sequence[str] = (),
    **options: Any,
) -> Settings:
    """`options` are keys of the file. One that is None or empty was not given.

    A command line that names its own adapter reads no file unless it names that too, so that a
    file which happens to be there cannot weaken it.
    """
    notes = []
    if file is None and search and Path(CONFIG_NAME).is_file():
        if command:
            notes.append(f"{CONFIG_NAME} was not read, since an adapter was named; see --config")
        else:
            file = Path(CONFIG_NAME)
    stated = _rebased(read_config(file), file.parent) if file else Config()
    if file:
        notes.append(f"read {file}")
    given = {
        key: str(value) if isinstance(value, Path | str) else value
        for key, value in options.items()
        if value not in (None, [], ())
    }
    # Other cases than the file's: its filters and exclusions need not fit them.
    elsewhere = given.keys() & {"suites", "fixtures"}
    cleared: dict[str, Any] = {"levels": {}} if "level" in given else {}
    if "fixtures" in given:
        cleared |= {key: [] for key in ("suites", *FILTERS)}
    try:
        config = msgspec.convert(msgspec.to_builtins(stated) | cleared | given, Config)
    except msgspec.ValidationError as error:
        raise CannotJudgeError(str(error)) from None
    exclusions = [Exclusion(one.cases, one.reason, not elsewhere) for one in config.exclude]
    exclusions += [Exclusion([pattern], f"--exclude {pattern}") for pattern in exclude]
    adapter = list(command or config.adapter)
    folder = file.parent if file and not command else None
    return Settings(config, exclusions, file, adapter, folder, notes)


def _rebased(config: Config, folder: Path) -> Config:
    paths = {"fixtures": config.fixtures, "baseline": config.baseline}
    return msgspec.structs.replace(config, **{k: str(folder / v) for k, v in paths.items() if v})
