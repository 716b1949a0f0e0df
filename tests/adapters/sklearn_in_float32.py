"""scikit-learn, given float32 wherever our oracles give it doubles. It prints the shortest digits."""

import json
import sys
from types import SimpleNamespace

import numpy as np

from conformance.standalone import scikit

NARROWED = SimpleNamespace(**vars(np) | {"float64": np.float32})
WEIGHTS = ("sample_weight", "weights_init", "means_init", "precisions_init")


def shortest(value):
    if isinstance(value, list):
        return [*map(shortest, value)]
    return float(str(np.float32(value))) if type(value) is float else value


def answer(request):
    given = {
        name: as_float32(value) if name in WEIGHTS else value for name, value in request.items()
    }
    return {name: shortest(value) for name, value in scikit.answer(given).items()}


def as_float32(values):
    return [*map(as_float32, values)] if isinstance(values, list) else np.float32(values).item()


for path in scikit.PACKAGE.glob("operations/*/oracle.py"):
    scikit._load(path).np = NARROWED

if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
