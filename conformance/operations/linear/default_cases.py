"""The `linear-defaults` suite, which is also where the versions' stopping rules show."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from conformance.datasets.families import dataset
from conformance.operations.linear import ELASTIC_NET, ELASTIC_NET_CV, LOGISTIC, TOLERANCES
from conformance.operations.linear.data import labels, targets
from conformance.protocol.case import Draft
from conformance.protocol.draws import SeededDraws

NOTE = "Stopped at the default tol, a solver must still be that near the optimum."


def drafts() -> Iterator[Draft]:
    for family, (n, features) in product(("alphabet", "signed"), ((15, 2), (20, 3), (30, 4))):
        for seed in range(2):
            name, samples = (
                f"default-tol/{family}-{n}x{features}-{seed}",
                dataset(family, n, features, seed),
            )
            draws = SeededDraws(name)
            y = targets(draws, samples)
            variants: dict[str, tuple[str, dict[str, Any]]] = {
                "lasso": (ELASTIC_NET, {"y": y, "l1_ratio": 1, "alpha": 0.25}),
                "half": (ELASTIC_NET, {"y": y}),
                "no-l1": (ELASTIC_NET, {"y": y, "l1_ratio": 0, "alpha": 0.5}),
                "lasso-cv": (ELASTIC_NET_CV, {"y": y, "l1_ratio": 1, "cv": 3}),
                "2-classes": (LOGISTIC, {"y": labels(draws, samples, 2)}),
            }
            for variant, (op, fields) in variants.items():
                request = {"id": f"{op}/{name}/{variant}", "op": op, "samples": samples, **fields}
                yield Draft(request, NOTE, TOLERANCES[op])
