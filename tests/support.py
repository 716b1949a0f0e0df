"""Running the real command."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
CLI = [sys.executable, "-m", "conformance"]
REFERENCE = [*CLI, "adapter", "reference"]


def run_cli(*args, cwd=None, **options):
    done = subprocess.run(
        [*CLI, *map(str, args)], cwd=cwd, capture_output=True, encoding="utf-8", **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done
