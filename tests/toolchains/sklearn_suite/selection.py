"""Which of scikit-learn's tests can reach one of ours, judged before any runs."""

from functools import partial
from inspect import unwrap
from types import CodeType, FunctionType

MODULES = [
    "cluster/tests/test_dbscan.py",
    "cluster/tests/test_hierarchical.py",
    "cluster/tests/test_k_means.py",
    "cluster/tests/test_spectral.py",
    "decomposition/tests/test_pca.py",
    "linear_model/tests/test_common.py",
    "linear_model/tests/test_coordinate_descent.py",
    "linear_model/tests/test_logistic.py",
    "linear_model/tests/test_ridge.py",
    "linear_model/tests/test_sparse_coordinate_descent.py",
    "metrics/cluster/tests/test_common.py",
    "metrics/cluster/tests/test_supervised.py",
    "metrics/cluster/tests/test_unsupervised.py",
    "metrics/tests/test_classification.py",
    "metrics/tests/test_common.py",
    "metrics/tests/test_ranking.py",
    "metrics/tests/test_regression.py",
    "mixture/tests/test_gaussian_mixture.py",
    "mixture/tests/test_mixture.py",
    "model_selection/tests/test_search.py",
    "model_selection/tests/test_split.py",
    "neighbors/tests/test_graph.py",
    "neighbors/tests/test_neighbors.py",
    "preprocessing/tests/test_common.py",
    "preprocessing/tests/test_data.py",
]


def may_reach(item, names):
    """Whether the test's code, its module's helpers or its parameters mention one of `names`."""
    scope, seen = vars(item.module), set()

    def mentions(value):
        if id(value) in seen:
            return False
        seen.add(id(value))
        if isinstance(value, CodeType):
            used = [scope[name] for name in value.co_names if name in scope]
            inner = [const for const in value.co_consts if isinstance(const, CodeType)]
            return not names.isdisjoint(value.co_names) or any(map(mentions, used + inner))
        if isinstance(value, FunctionType) and value.__module__ == scope["__name__"]:
            return mentions(unwrap(value).__code__)
        if isinstance(value, partial):
            return mentions(value.func)
        if isinstance(value, dict):
            return any(map(mentions, value.values()))
        if isinstance(value, list | tuple):
            return any(map(mentions, value))
        return str(getattr(value, "__module__", "")).startswith("lodestar_ref")

    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return mentions(parameters) or mentions(item.function)
