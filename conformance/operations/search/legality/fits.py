"""A search's scores and refit for the port's own candidates, by least squares on a padded table."""

from typing import Any

import numpy as np

from conformance.operations.search import Candidate
from conformance.protocol.case import Answer, Request
from conformance.standalone.wire import to_wire


def fitted_answer(request: Request, params: list[Candidate], best_index: int) -> Answer:
    samples, y = (np.array(request[name], dtype=np.float64) for name in ("samples", "y"))
    tests = np.array_split(np.arange(len(y)), request["cv"])
    scores = [
        [_score(samples, y, test, one, request["scoring"]) for test in tests] for one in params
    ]
    answer = {"test_scores": scores, "mean_test_score": np.mean(scores, axis=1)}
    if 0 <= best_index < len(params):
        coef, intercept = _fit(_scaled(samples, samples, params[best_index]), y, params[best_index])
        answer |= {"coef": coef, "intercept": intercept}
    return dict(to_wire(answer))


def _score(samples: Any, y: Any, test: Any, candidate: Candidate, scoring: str) -> float:
    train = np.delete(np.arange(len(y)), test)
    scaled = _scaled(samples, samples[train], candidate)
    coef, intercept = _fit(scaled[train], y[train], candidate)
    error = np.mean((y[test] - scaled[test] @ coef - intercept) ** 2)
    if scoring != "r2":
        return float(-error)
    if len(test) < 2 or np.isnan(error):
        return np.nan
    return float(1 - error / y[test].var() if np.ptp(y[test]) else error == 0)


def _scaled(samples: Any, training: Any, candidate: Candidate) -> Any:
    centre = training.mean(axis=0) if candidate.get("scaler__with_mean", True) else 0.0
    varies = (np.ptp(training, axis=0) > 0) & bool(candidate.get("scaler__with_std", True))
    return (samples - centre) / np.where(varies, training.std(axis=0), 1.0)


def _fit(samples: Any, y: Any, candidate: Candidate) -> tuple[Any, float]:
    """The penalty is a row for each weight. The intercept is a column that has no such row."""
    alpha, (n, d) = float(candidate.get("ridge__alpha", 1.0)), samples.shape
    if alpha < 0:
        return np.full(d, np.nan), np.nan
    ones = np.full((n, 1), float(candidate.get("ridge__fit_intercept", True)))
    padded = np.block([[samples, ones], [np.sqrt(alpha) * np.eye(d), np.zeros((d, 1))]])
    solution = np.linalg.lstsq(padded, np.concatenate([y, np.zeros(d)]), rcond=None)[0]
    return solution[:d], float(solution[d] * ones[0, 0])
