"""What is refused. Each check raises a ValueError that names the cause."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.parameters import check_count
from lodestar_ref.common.validation import as_samples

Init = str | ArrayLike | Callable[..., ArrayLike]
SEEDINGS = ("k-means++", "random")


def check_enough(n: int, n_clusters: int) -> None:
    check_count("n_clusters", n_clusters)
    if n < n_clusters:
        raise ValueError(f"n_samples={n} should be >= n_clusters={n_clusters}.")


def is_given(init: Init) -> bool:
    return not isinstance(init, str) and not callable(init)


def run_count(init: Init, n_init: int | str, when_random: int) -> int:
    """Given centres run once, whatever `n_init` says."""
    if isinstance(init, str) and init not in SEEDINGS:
        raise ValueError(f"init must be centres, 'k-means++' or 'random', got {init!r}")
    if n_init != "auto":
        check_count("n_init", n_init)
        return 1 if is_given(init) else int(n_init)
    return 1 if is_given(init) or init == "k-means++" else when_random


def as_centres(init: object, n_clusters: int, features: int) -> Floats:
    try:
        centres = as_samples(np.asarray(init))
    except ValueError as error:
        raise ValueError(f"the initial centers are unusable: {error}") from None
    shape = f"The shape of the initial centers {centres.shape} does not match the number of"
    if len(centres) != n_clusters:
        raise ValueError(f"{shape} clusters {n_clusters}.")
    if centres.shape[1] != features:
        raise ValueError(f"{shape} features of the data {features}.")
    return centres
