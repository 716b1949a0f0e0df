"""Write a starter adapter and its CI job into a user's project."""

from pathlib import Path

import jinja2

from conformance.outputs import OutputFolder
from conformance.starters.languages import Starter
from conformance.starters.origin import SOURCE_VARIABLE

TEMPLATES = Path(__file__).with_name("templates")
WORKFLOW = ".github/workflows/lodestar.yml"


def write_starter(starter: Starter, project: Path, source: str | None) -> list[Path]:
    """Write every file or none. `source` is where CI installs lodestar-ref from, if that is known."""
    files = _files(starter, source)
    OutputFolder(project).write(files)
    return [project / name for name in files]


def _files(starter: Starter, source: str | None) -> dict[str, str]:
    files = {
        name: (TEMPLATES / starter.language / name).read_text(encoding="utf-8")
        for name in (starter.adapter, *starter.project_files)
    }
    if starter.build_folders:
        files[".gitignore"] = "".join(f"/{folder}/\n" for folder in starter.build_folders)
    in_folder = {f"{starter.folder}/{name}": text for name, text in files.items()}
    return in_folder | {WORKFLOW: _workflow(starter, source)}


def _workflow(starter: Starter, source: str | None) -> str:
    template: jinja2.Template = jinja2.Template(
        (TEMPLATES / "workflow.yml.jinja").read_text(encoding="utf-8"),
        variable_start_string="<<",  # GitHub has taken the braces.
        variable_end_string=">>",
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    return template.render(starter=starter, source=source, variable=SOURCE_VARIABLE)
