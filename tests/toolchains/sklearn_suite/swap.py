"""Putting our functions and estimators where scikit-learn's tests import theirs from."""

import sys
from functools import wraps
from importlib import import_module

from sklearn.utils import all_estimators

import lodestar_ref

IN_FOLDERS = ("dbscan", "k_means")
THEIR_NAMES = {"standard_scale": "scale"}
PACKAGES = ["cluster", "decomposition", "linear_model", "metrics", "metrics.cluster", "mixture"]
PACKAGES += ["model_selection", "neighbors", "preprocessing"]
ENTRIES = ("fit", "partial_fit", "split", "get_n_splits", "__iter__", "__len__", "__getitem__")

reached = set()
"""The names of ours that were called since this was last cleared."""


def offered():
    exports = {name: getattr(lodestar_ref, name) for name in lodestar_ref.__all__}
    return exports | {n: getattr(import_module(f"lodestar_ref.{n}"), n) for n in IN_FOLDERS}


def swap():
    """Returns what was replaced, by our name. scikit-learn's own code goes on calling its own."""
    all_estimators()  # Imports all of it.
    replaced = {}
    for name, ours in offered().items():
        theirs = THEIR_NAMES.get(name, name)
        homes = [p for p in (sys.modules[f"sklearn.{p}"] for p in PACKAGES) if theirs in p.__all__]
        if homes:
            replaced[name], spy = getattr(homes[0], theirs), _watched(name, ours)
            for home in homes:
                setattr(home, theirs, spy)
    return replaced


def _watched(name, ours):
    if isinstance(ours, type):
        for entry in ENTRIES:
            if hasattr(ours, entry):
                setattr(ours, entry, _watched(name, getattr(ours, entry)))
        return ours

    @wraps(ours)
    def spy(*args, **kwargs):
        reached.add(name)
        return ours(*args, **kwargs)

    return spy
