"""Write a starter adapter and its CI job into a user's project."""

from pathlib import Path

import jinja2

from conformance.errors import CannotJudgeError
from conformance.files import write_file
from conformance.starters.languages import Starter
from conformance.starters.origin import SOURCE_VARIABLE

TEMPLATES = Path(__file__).with_name("templates")
WORKFLOW = ".github/workflows/lodestar.yml"


def write_starter(starter: Starter, project: Path, source: str | None) -> list[Path]:
    """Write every file or none. `source` is where CI installs lodestar-ref from, if that is known."""
    files = {project / name: text for name, text in _files(starter, source).items()}
    written: list[Path] = []
    try:
        for path in files:
            if path.exists() or path.is_symlink():
                raise CannotJudgeError(
                    f"{path} exists, so nothing was written; move it, or choose another --dir"
                )
        for path, text in files.items():
            write_file(path, text)
            written.append(path)
    except OSError as error:
        raise CannotJudgeError(f"cannot look into {project}: {error.strerror}") from None
    finally:
        if len(written) < len(files):
            for path in written:
                path.unlink()
    return written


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
