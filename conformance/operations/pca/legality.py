"""Whether an answer is a principal component analysis, by the definition."""

from typing import Any

import numpy as np

from conformance.operations.pca import TOLERANCE, PcaAnswer
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import first_beyond, typed

ROUNDING = 1e-14
"""Of the largest variance. An eigenvector is known to about this, over its gap to the next."""
EQUAL = 1e-11
"""Variances this close, as a share of the largest, span one subspace."""
NEAR = 1e-4
"""Axes whose variances are closer than this may be mixed by rounding."""


def other_signs(case: Case, answer: Answer) -> str | None:
    golden = typed(case.expected, PcaAnswer)
    if _shape_fault(case, answer) or answer["n_components"] != golden["n_components"]:
        return None
    ours, theirs = (np.array(side["components"], float, ndmin=2) for side in (golden, answer))
    with np.errstate(all="ignore"):
        signs = np.where((ours * theirs).sum(axis=1) < 0, -1, 1)
    if not (signs < 0).any():
        return None
    turned = {
        "components": (theirs * signs[:, None]).tolist(),
        "transformed": (np.array(answer["transformed"], float) * signs).tolist(),
    }
    if first_beyond(answer | turned, golden, case.tolerance or TOLERANCE):
        return None
    return f"the same components, but component {signs.argmin()} points the other way"


def fault(case: Case, answer: Answer) -> str | None:
    with np.errstate(all="ignore"):
        found = departure(case, answer)
    return found[1] if found else None


def departure(case: Case, answer: Answer) -> tuple[str, str] | None:
    """The first stage at which the answer breaks the definition, and how."""
    tolerance = case.tolerance or TOLERANCE
    samples = np.array(case.request["samples"], float)
    (n, features), count = samples.shape, answer["n_components"]
    gaps = samples - samples.mean(axis=0)

    def differs(**wanted: Any) -> str | None:
        expected = {name: np.asarray(value).tolist() for name, value in wanted.items()}
        return str(one) if (one := first_beyond(answer, expected, tolerance)) else None

    if why := differs(mean=samples.mean(axis=0)):
        return "centring", why
    variances, basis = np.linalg.eigh(gaps.T @ gaps / max(n - 1, 1))
    variances, basis = variances[::-1].clip(0), basis[:, ::-1]
    if count not in _legal_counts(case, variances):
        return "count", f"n_components is {count}, expected {case.expected['n_components']}"
    if why := _shape_fault(case, answer):
        return "projection" if why.startswith("transformed") else "count", why
    axes = np.array(answer["components"], float).reshape(count, features)
    if why := _axes_fault(axes, variances, basis, tolerance.absolute + ROUNDING):
        return "axes", why
    kept, zero = variances[:count], variances[:count] <= ROUNDING * variances[0]
    dropped = variances[count : n if _is_by_svd(case) else None]
    # Where a variance is 0, its root and whatever is divided by that are rounding alone.
    lengths = np.array(answer["singular_values"], float)
    negligible = zero & (lengths >= 0) & (lengths**2 <= ROUNDING * variances[0] * n)
    if why := differs(
        explained_variance=kept,
        explained_variance_ratio=kept / variances.sum(),
        singular_values=np.where(negligible, lengths, np.sqrt(kept * (n - 1))),
        noise_variance=dropped.mean() if count < min(n, features) else 0.0,
    ):
        return "variances", why
    # Projecting on the answer's own axes would excuse their error twice.
    near = abs(kept[:, None] - variances) <= NEAR * variances[0]
    mixes = axes @ basis * near
    coordinates = gaps @ basis @ mixes.T / np.linalg.norm(mixes, axis=1)
    if case.request.get("whiten"):
        given = np.array(answer["transformed"], float)
        coordinates = np.where(zero & np.isfinite(given), given, coordinates / np.sqrt(kept))
    return ("projection", why) if (why := differs(transformed=coordinates)) else None


def _is_by_svd(case: Case) -> bool:
    """Only matters with fewer samples than features, where "auto" is "full"."""
    return bool(case.request.get("svd_solver") != "covariance_eigh")


def _legal_counts(case: Case, variances: Any) -> set[int]:
    """A share that some components explain exactly may go either way."""
    share, counts = case.request.get("n_components"), {case.expected["n_components"]}
    if isinstance(share, float):
        explained = variances.cumsum() / variances.sum()
        for i in np.flatnonzero(abs(explained[:-1] - share) <= EQUAL):
            counts |= {i + 1, i + 2}
    return counts


def _shape_fault(case: Case, answer: Answer) -> str | None:
    count, n, features = answer["n_components"], case.size, len(case.request["samples"][0])
    for name in ("components", "explained_variance", "explained_variance_ratio", "singular_values"):
        if len(answer[name]) != count:
            return f"{name} has length {len(answer[name])}, but n_components is {count}"
    if any(len(row) != features for row in answer["components"]):
        return f"components must have rows of length {features}"
    if [len(row) for row in answer["transformed"]] != [count] * n:
        return f"transformed must be {n} by {count}"
    return None


def _axes_fault(axes: Any, variances: Any, basis: Any, slack: float) -> str | None:
    for i, axis in enumerate(axes):
        if not abs(np.linalg.norm(axis) - 1) <= slack:
            return f"component {i} has length {np.linalg.norm(axis):.12g}, not 1"
        apart = abs(variances - variances[i])
        others = apart > EQUAL * variances[0]
        stray = basis[:, others] @ (axis @ basis[:, others])
        if abs(stray).max() > slack + (ROUNDING * variances[0] / apart[others]).sum():
            return f"component {i} is not a direction of variance {variances[i]:.6g}"
        if (abs(axes[:i] @ axis) > slack).any():
            return f"component {i} is not at right angles to those before it"
    return None


EQUIVALENCES = {"pca": other_signs}
FAULTS = {"pca": fault}
