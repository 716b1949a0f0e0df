"""How many components are kept."""

from math import inf, lgamma, log, pi
from numbers import Integral, Real

import numpy as np

from lodestar_ref.common.arrays import Floats

Wanted = int | float | str | None
LEAST_VARIANCE = 1e-15


def check_wanted(wanted: Wanted, n: int, features: int) -> None:
    if wanted == "mle":
        if n < features:
            raise ValueError("n_components='mle' is only supported if n_samples >= n_features")
    elif isinstance(wanted, Integral):
        if not 0 <= int(wanted) <= min(n, features):
            raise ValueError(
                f"n_components={wanted} must be between 0 and "
                f"min(n_samples, n_features)={min(n, features)}"
            )
    elif wanted is not None and not (isinstance(wanted, Real) and 0 < float(wanted) < 1):
        raise ValueError(
            f"n_components must be a count, a share above 0 and below 1, or 'mle', got {wanted!r}"
        )


def kept_count(wanted: Wanted, variances: Floats, n: int, features: int) -> int:
    if wanted is None:
        return min(n, features)
    if isinstance(wanted, str):
        return likeliest_count(variances, n)
    return count_for_share(variances, wanted) if 0 < wanted < 1 else int(wanted)


def count_for_share(variances: Floats, share: float) -> int:
    """The fewest components that explain more than `share` of the variance."""
    explained = np.cumsum(variances / variances.sum())
    return int(np.count_nonzero(explained[:-1] <= share)) + 1


def likeliest_count(variances: Floats, n: int) -> int:
    return int(np.argmax([-inf, *(evidence(variances, k, n) for k in range(1, len(variances)))]))


def evidence(variances: Floats, k: int, n: int) -> float:
    """The log-likelihood of k components plus noise, by Minka's approximation (NIPS 2000)."""
    d, kept = len(variances), variances[:k]
    if kept[-1] < LEAST_VARIANCE:
        return -inf
    noise = max(LEAST_VARIANCE, float(variances[k:].mean()))
    modelled = np.concatenate([kept, np.full(d - k, noise)])
    i, j = np.triu_indices(k, 1, d)
    curvatures = n * (variances[i] - variances[j]) * (1 / modelled[j] - 1 / modelled[i])
    if (curvatures <= 0).any():
        raise ValueError("n_components='mle' is undefined where two variances are equal")
    prior = sum(lgamma(m / 2) - m / 2 * log(pi) - log(2) for m in range(d - k + 1, d + 1))
    volume = (len(i) + k) * log(2 * pi) - np.log(curvatures).sum() - k * log(n)
    return float(prior - n / 2 * np.log(modelled).sum() + volume / 2)
