"""Renumbered components, tied labels, and what holds of any fit, by the definition."""

from typing import Any

import numpy as np

from conformance.operations.mixture import LOOSE, OP, TOLERANCE, MixtureAnswer
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import first_beyond, typed

TIED = 1e-6
"""Either label is legal where two probabilities are this close."""
ARRAYS = ("weights", "means", "covariances", "labels", "probabilities")


def renumbered(case: Case, answer: Answer) -> str | None:
    golden = typed(case.expected, MixtureAnswer)
    if shape_fault(case, answer):
        return None
    same = not first_beyond(aligned(case, answer), golden, case.tolerance or TOLERANCE)
    return "the same components, numbered another way" if same else None


def fault(case: Case, answer: Answer) -> str | None:
    if why := shape_fault(case, answer):
        return why
    golden = typed(case.expected, MixtureAnswer)
    del golden["labels"]
    if found := first_beyond(aligned(case, answer), golden, case.tolerance or TOLERANCE):
        return str(first_beyond(answer, golden, case.tolerance or TOLERANCE) or found)
    broken = contradiction(case, answer, labels_only=True)
    return broken[1] if broken else None


def shape_fault(case: Case, answer: Answer) -> str | None:
    for name in (name for name in ARRAYS if name in case.expected):
        shape = np.shape(case.expected[name])
        try:
            fits = np.array(answer.get(name), float).shape == shape
        except (ValueError, OverflowError):
            fits = False
        if not fits:
            return f"{name} must have the shape {list(shape)}"
    if not set(answer["labels"]) <= set(range(len(answer["weights"]))):
        return "a label is not the number of a component"
    return None


def aligned(case: Case, answer: Answer) -> Answer:
    """With each golden component's number given to the nearest of the answer's."""
    golden, ours = (_components(case, side) for side in (case.expected, answer))
    order: list[int] = []
    for wanted in golden:
        with np.errstate(all="ignore"):
            nearest = abs(ours - wanted).sum(axis=1).argsort(kind="stable").tolist()
        order.append(next(i for i in nearest if i not in order))
    own = ["weights", "means"] + ["covariances"] * (case.request["covariance_type"] != "tied")
    moved = {name: [answer[name][i] for i in order] for name in own}
    moved["labels"] = [order.index(label) for label in answer["labels"]]
    if "probabilities" in case.expected:
        moved["probabilities"] = [[row[i] for i in order] for row in answer["probabilities"]]
    return answer | moved


def contradiction(case: Case, answer: Answer, labels_only: bool = False) -> tuple[str, str] | None:
    """The stage and the rule that a well-shaped answer breaks, whatever it started from."""
    samples = np.array(case.request["samples"], float)
    weights, means, matrices = _parameters(case, answer)
    with np.errstate(all="ignore"):
        if not np.isfinite(matrices).all() or np.linalg.eigvalsh(matrices).min() <= 0:
            return "maximisation", "a covariance is not positive-definite"
        if not labels_only and (why := _moment_fault(case, samples, weights, means, matrices)):
            return "maximisation", why
        gaps = samples[:, None] - means
        squares = np.einsum("skf,kfg,skg->sk", gaps, np.linalg.inv(matrices), gaps)
        joint = np.log(weights) - (np.linalg.slogdet(2 * np.pi * matrices)[1] + squares) / 2
        likelihoods = np.logaddexp.reduce(joint, axis=1)
        chances = np.exp(joint - likelihoods[:, None])
    if not labels_only and "probabilities" in case.expected:
        wanted = {"probabilities": chances.tolist()}
        if found := first_beyond(answer, wanted, LOOSE):
            return "expectation", f"by its own parameters, {found}"
    chosen = chances[np.arange(len(samples)), answer["labels"]]
    for i in np.flatnonzero(~(chosen >= chances.max(axis=1) - TIED)):
        return "prediction", f"sample {i} is labelled {answer['labels'][i]}, not its likeliest"
    for name in () if labels_only else sorted({"bic", "aic"} & case.expected.keys()):
        wanted = {name: _criterion(case, name, likelihoods)}
        if found := first_beyond(answer, wanted, LOOSE):
            return "criteria", f"by its own parameters, {found}"
    return None


def _criterion(case: Case, name: str, likelihoods: Any) -> Any:
    k, d = np.shape(case.expected["means"])
    each = {"full": d * (d + 1) / 2, "tied": d * (d + 1) / 2 / k, "diag": d, "spherical": 1}
    free = k * (1 + d + each[case.request["covariance_type"]]) - 1
    return float(free * (np.log(len(likelihoods)) if name == "bic" else 2) - 2 * likelihoods.sum())


def _moment_fault(case: Case, samples: Any, weights: Any, means: Any, matrices: Any) -> str | None:
    """After any M step, the mixture has the samples' mean and, as far as it can, their covariance."""
    if not case.request["max_iter"]:
        return None
    kind, centre, unit = (
        case.request["covariance_type"],
        samples.mean(axis=0),
        np.eye(len(means[0])),
    )
    if not abs(weights.sum() - 1) < 1e-9:
        return f"the weights add up to {weights.sum():.12g}"
    if not np.allclose(weights @ means, centre, 1e-9, 1e-9):
        return "the weighted mean of the means is not the samples' mean"
    gaps, apart = samples - centre, means - centre
    ours = np.tensordot(weights, matrices, 1) + apart.T * weights @ apart
    excess = ours - gaps.T @ gaps / len(gaps) - case.request["reg_covar"] * unit
    excess = {"diag": excess.diagonal(), "spherical": excess.trace()}.get(kind, excess)
    if not abs(excess).max() <= 1e-10 * (1 + (samples**2).max()):
        return "the mixture's covariance is not the samples', plus reg_covar on its diagonal"
    return None


def _parameters(case: Case, answer: Answer) -> tuple[Any, Any, Any]:
    """With a whole covariance matrix for each component."""
    weights, means, spreads = (np.array(answer[name], float) for name in ARRAYS[:3])
    k, d = means.shape
    if case.request["covariance_type"] in ("diag", "spherical"):
        spreads = np.where(np.eye(d), spreads.reshape(k, 1, -1), 0)
    return weights, means, np.broadcast_to(spreads, (k, d, d))


def _components(case: Case, answer: Answer) -> Any:
    weights, means, matrices = _parameters(case, answer)
    return np.column_stack([weights, means, matrices.reshape(len(means), -1)])


EQUIVALENCES = {OP: renumbered}
FAULTS = {OP: fault}
