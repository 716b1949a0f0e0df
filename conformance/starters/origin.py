"""Where a CI job can install this lodestar-ref from. No package index has it."""

import json
import re
from importlib import metadata
from urllib.parse import urlsplit

from conformance.errors import CannotJudgeError

SOURCE_VARIABLE = "LODESTAR_REF_SOURCE"
SOURCE_FORMS = "git+URL@COMMIT, or the URL or path of a wheel"

_PLAIN_TEXT = re.compile(r"[\w.:/@#=+%~-]+", re.ASCII)
"""What needs no escaping in YAML or in a GitHub expression."""


def checked_source(source: str) -> str:
    if not _PLAIN_TEXT.fullmatch(source):
        raise CannotJudgeError(f"--source takes {SOURCE_FORMS}, without spaces or quotes")
    return source


def installed_source() -> str | None:
    """A pip requirement for the very commit that is installed, if it came from a Git server."""
    record = json.loads(metadata.distribution("lodestar-ref").read_text("direct_url.json") or "{}")
    url, checkout = urlsplit(record.get("url", "")), record.get("vcs_info", {})
    # A CI job has neither this machine's files nor its SSH keys.
    if checkout.get("vcs") != "git" or url.scheme not in ("http", "https"):
        return None
    host = url.netloc.rpartition("@")[2]  # Credentials must not be committed.
    source = f"git+{url.scheme}://{host}{url.path}@{checkout['commit_id']}"
    if "subdirectory" in record:
        source += f"#subdirectory={record['subdirectory']}"
    return source if _PLAIN_TEXT.fullmatch(source) else None
