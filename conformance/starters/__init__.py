"""Write a starter adapter, its lodestar.toml and its CI job into a user's project."""

from collections.abc import Sequence
from pathlib import Path

from conformance.cases.selection import Selection, select_cases
from conformance.config import CONFIG_NAME, Config, render_config
from conformance.operations import DEFAULT_SUITE, OPERATIONS
from conformance.outputs import OutputFolder
from conformance.starters.languages import Starter
from conformance.starters.origin import SOURCE_VARIABLE
from conformance.starters.rendering import TEMPLATES, source_files

WORKFLOW = ".github/workflows/lodestar.yml"


def write_starter(
    starter: Starter, project: Path, source: str | None, suites: Sequence[str] = ()
) -> list[Path]:
    """Write every file or none. `source` is where CI installs lodestar-ref from, if that is known.

    Without `suites`, every operation gets a function, and the gate starts with the default suite.
    """
    cases = select_cases(Selection(suites=suites))[0] if suites else []
    operations = {case.request["op"] for case in cases} or OPERATIONS
    names = (starter.adapter, starter.protocol, *starter.project_files)
    files = source_files(starter.language, names, operations)
    if starter.build_folders:
        files[".gitignore"] = "".join(f"/{folder}/\n" for folder in starter.build_folders)
    files = {f"{starter.folder}/{name}": text for name, text in files.items()}
    config = Config(command=starter.command.split(), suites=[*suites] or [DEFAULT_SUITE])
    files |= {CONFIG_NAME: render_config(config), WORKFLOW: _workflow(starter, source)}
    OutputFolder(project).write(files)
    return [project / name for name in files]


def _workflow(starter: Starter, source: str | None) -> str:
    # GitHub has taken the braces.
    templates = TEMPLATES.overlay(variable_start_string="<<", variable_end_string=">>")
    template = templates.get_template("workflow.yml.jinja")
    return template.render(starter=starter, source=source, variable=SOURCE_VARIABLE)
