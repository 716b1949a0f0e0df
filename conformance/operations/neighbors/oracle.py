"""scikit-learn's answer."""

from __future__ import annotations

from typing import Any

import numpy as np
from sklearn.neighbors import kneighbors_graph


def _graph(samples: Any, **fields: Any) -> dict[str, Any]:
    graph = kneighbors_graph(np.array(samples, dtype=np.float64), **fields)
    return {
        name: np.split(getattr(graph, name), graph.indptr[1:-1]) for name in ("indices", "data")
    }


ANSWERS = {"kneighbors_graph": _graph}
