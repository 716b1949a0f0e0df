"""Principal component analysis."""

from typing import Any

import numpy as np

from conformance.imitations.arithmetic import single_precision
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.validation import as_samples
from lodestar_ref.pca.analysis import (
    PrincipalComponents,
    axis_variances,
    by_svd,
    centred,
    feature_means,
    noise_variance,
    principal_components,
    project,
    signed,
    singular_values,
    variance_ratios,
    whitened,
)
from lodestar_ref.pca.count import (
    Wanted,
    check_wanted,
    count_for_share,
    kept_count,
    likeliest_count,
)

axes = Topic("Centring and axes", "pca", "axes")
signs = Topic("Signs", "pca", "signs")
counts = Topic("The count", "pca", "count")
spread = Topic("Variances", "pca", "variances")
projection = Topic("Projection", "pca", "projection")
SIGN_RULE = "Make each component's entry of largest magnitude positive."
NOISE_RULE = "Take the mean of the variances that were dropped."


@axes(centred, "The samples are not centred, as in a truncated SVD.", "Subtract each mean.")
def pca_not_centred(samples: Floats, mean: Floats) -> Floats:
    return samples


@axes(centred, "Features are also divided by their deviation.", "Centre, and do not scale.")
def pca_of_correlations(samples: Floats, mean: Floats) -> Floats:
    deviations = np.where(np.ptp(samples, axis=0), samples.std(axis=0, ddof=1), 1)
    scaled: Floats = (samples - mean) / deviations
    return scaled


@axes(feature_means, "The mean is an integer division.", "Use doubles.", stage="centring")
def pca_mean_truncated(samples: Floats) -> Floats:
    return np.trunc(feature_means(samples))


@axes(feature_means, "The mean is kept in single precision.", "Use doubles.", stage="centring")
def pca_mean_in_float32(samples: Floats) -> Floats:
    return single_precision(samples.mean(axis=0))


@axes(by_svd, "Axes stay in an eigensolver's rising order.", "Sort by falling variance.")
def pca_smallest_first(samples: Floats, mean: Floats) -> tuple[Floats, Floats]:
    squares, rows = by_svd(samples, mean)
    return squares[::-1], rows[::-1]


@axes(by_svd, "The variances are sorted, but not their axes.", "Reorder both together.")
def pca_axes_left_unsorted(samples: Floats, mean: Floats) -> tuple[Floats, Floats]:
    squares, rows = by_svd(samples, mean)
    return squares, rows[::-1]


@axes(signed, "Components are rounded to single precision.", "Use doubles throughout.")
def pca_components_in_float32(rows: Floats) -> Floats:
    return single_precision(signed(rows))


@axes(principal_components, "Components are scaled into loadings.", "Give each a length of 1.")
def pca_loadings_for_components(*args: Any, **options: Any) -> PrincipalComponents:
    fit = principal_components(*args, **options)
    return fit._replace(components=fit.components * np.sqrt(fit.explained_variance)[:, None])


@signs(signed, "Each component's first entry is made positive.", SIGN_RULE)
def pca_sign_by_first_entry(rows: Floats) -> Floats:
    return _turned(signed(rows), signed(rows)[:, 0])


@signs(signed, "The sum of each component's entries is made positive.", SIGN_RULE)
def pca_sign_by_sum(rows: Floats) -> Floats:
    return _turned(signed(rows), signed(rows).sum(axis=1))


@signs(
    principal_components,
    "The sample farthest along each component is put on its positive side, as before 1.5.",
    SIGN_RULE,
)
def pca_sign_by_farthest_sample(samples: Any, *args: Any, **options: Any) -> PrincipalComponents:
    fit = principal_components(samples, *args, **options)
    along = (as_samples(samples) - fit.mean) @ fit.components.T
    return fit._replace(components=_turned(fit.components, along.max(axis=0) + along.min(axis=0)))


def _turned(rows: Floats, deciders: Floats) -> Floats:
    """A decider that is 0 but for rounding turns nothing, whatever the BLAS."""
    return np.where(deciders[:, None] < -1e-9, -rows, rows)


@counts(count_for_share, "The component that passes the share is left out.", "Keep it.")
def pca_share_stops_short(variances: Floats, share: float) -> int:
    return max(count_for_share(variances, share) - 1, 1)


@counts(count_for_share, "The share is of the singular values.", "Add up variances.")
def pca_share_of_singular_values(variances: Floats, share: float) -> int:
    return count_for_share(np.sqrt(variances), share)


@counts(count_for_share, "The share is taken of the number of components.", "Add up variances.")
def pca_share_of_components(variances: Floats, share: float) -> int:
    return int(np.ceil(share * len(variances)))


@counts(kept_count, "Components without variance are dropped.", "Keep as many as were asked for.")
def pca_count_capped_at_rank(wanted: Wanted, variances: Floats, n: int, features: int) -> int:
    rank = int(np.count_nonzero(variances > 1e-10 * variances[0]))
    return min(kept_count(wanted, variances, n, features), rank)


@counts(likeliest_count, "The likeliest count is one too few.", "The first candidate is 1, not 0.")
def pca_mle_one_too_few(variances: Floats, n: int) -> int:
    return likeliest_count(variances, n) - 1


@counts(
    check_wanted,
    "A count above the number of samples or features is not refused.",
    "Refuse it.",
    stage="refusals",
)
def pca_count_not_checked(wanted: Wanted, n: int, features: int) -> None:
    check_wanted(min(wanted, n, features) if isinstance(wanted, int) else wanted, n, features)


@spread(axis_variances, "Variances are divided by n.", "Divide by n - 1.")
def pca_variance_over_n(squares: Floats, n: int) -> Floats:
    return squares / n


@spread(axis_variances, "Sums of squares are given as variances.", "Divide by n - 1.")
def pca_variance_not_divided(squares: Floats, n: int) -> Floats:
    return squares


@spread(variance_ratios, "Ratios are of the kept variance.", "Divide by the total of all axes.")
def pca_ratio_of_kept(variances: Floats, count: int) -> Floats:
    return variance_ratios(variances[:count], count)


@spread(variance_ratios, "Ratios are of the singular values.", "Use their squares.")
def pca_ratio_of_singular_values(variances: Floats, count: int) -> Floats:
    return variance_ratios(np.sqrt(variances), count)


@spread(
    singular_values,
    "Standard deviations are given as singular values.",
    "Take the root of the variance times n - 1.",
)
def pca_deviations_for_singular_values(squares: Floats, n: int) -> Floats:
    return np.sqrt(squares / (n - 1))


@spread(noise_variance, "The noise is the sum of the dropped variances.", NOISE_RULE)
def pca_noise_summed(variances: Floats, count: int, n: int, features: int) -> float:
    return float(variances[count:].sum())


@spread(
    noise_variance,
    "With fewer samples than features, the noise is spread over all dropped features.",
    "The full solver has only min(n, d) variances.",
)
def pca_noise_over_all_features(variances: Floats, count: int, n: int, features: int) -> float:
    return noise_variance(np.pad(variances, (0, features - len(variances))), count, n, features)


@projection(project, "The mean is not subtracted in transform.", "Centre, then project.")
def pca_transform_not_centred(samples: Floats, fit: PrincipalComponents, whiten: bool) -> Floats:
    return project(samples + fit.mean, fit, whiten)


@projection(whitened, "`whiten` is ignored.", "Divide by the root of each variance.")
def pca_whiten_ignored(coordinates: Floats, variances: Floats) -> Floats:
    return coordinates


@projection(whitened, "Whitening divides by the variance.", "Divide by its root.")
def pca_whiten_by_variance(coordinates: Floats, variances: Floats) -> Floats:
    return whitened(coordinates, variances**2)


@projection(whitened, "Whitening divides by the singular value.", "Use the root of the variance.")
def pca_whiten_by_singular_value(coordinates: Floats, variances: Floats) -> Floats:
    return whitened(coordinates, variances * (len(coordinates) - 1))


@projection(whitened, "Whitening adds 1e-5 to each variance.", "Add nothing.")
def pca_whiten_regularised(coordinates: Floats, variances: Floats) -> Floats:
    return whitened(coordinates, variances + 1e-5)


MISTAKES = [one for topic in (axes, signs, counts, spread, projection) for one in topic.mistakes]
