"""The adapter for whichever scikit-learn is installed. Each family's `oracle.py` makes the calls."""

from __future__ import annotations

import json
import os
import sys
import warnings
from functools import lru_cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[1]


def answer(request: dict[str, Any]) -> dict[str, Any]:
    """Only a ValueError is a refusal. Any other exception is scikit-learn's own fault."""
    wire = _load(PACKAGE / "standalone/wire.py")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if request["op"] not in _oracles():
            return {"unsupported": f"unknown op {request['op']!r}"}
        try:
            return dict(wire.to_wire(_oracles()[request["op"]](**wire.arguments_of(request))))
        except ValueError as error:
            return {"error": str(error)}
        except Exception as error:
            return {"unsupported": f"scikit-learn fails with {type(error).__name__}: {error}"}


@lru_cache(maxsize=None)
def _oracles() -> dict[str, Any]:
    paths = sorted(PACKAGE.glob("operations/*/oracle.py"))
    return {op: call for path in paths for op, call in _load(path).ANSWERS.items()}


@lru_cache(maxsize=None)
def _load(path: Path) -> Any:
    """By its path, since importing the package around it needs more than scikit-learn."""
    spec: Any = spec_from_file_location(f"{path.parent.name}_{path.stem}", path)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if __name__ == "__main__":
    # Threads change the order of sums, and so last bits, from one run to the next.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    for line in sys.stdin.buffer:
        received = json.loads(line)
        print(json.dumps({"id": received["id"], **answer(received)}), flush=True)
