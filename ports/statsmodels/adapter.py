"""statsmodels' regularised least squares. The intercept is a column of ones with no penalty."""

import warnings

import numpy as np
from statsmodels.regression.linear_model import OLS
from statsmodels.tools.sm_exceptions import MissingDataError

from conformance.runner.serve import serve
from conformance.standalone.wire import to_wire

MOST_SWEEPS = 1000
"""It does not centre, so far from the origin it would crawl through all of `max_iter`."""


def fit(request):
    samples, y = (np.array(request[name], dtype=float) for name in ("samples", "y"))
    ones = np.ones((len(samples), int(request["fit_intercept"])))
    model = OLS(y, np.column_stack([samples, ones]))
    features = model.exog.shape[1] - ones.shape[1]
    alphas = float(request["alpha"]) * (np.arange(model.exog.shape[1]) < features)
    if request["op"] == "ridge":
        result = model.fit_regularized(alpha=alphas / len(y), L1_wt=0)
    else:
        limits = {"cnvrg_tol": request["tol"], "maxiter": min(request["max_iter"], MOST_SWEEPS)}
        result = model.fit_regularized(alpha=alphas, L1_wt=request["l1_ratio"], **limits)
    return {"coef": result.params[:features], "intercept": result.params[features:].sum()}


def answer(request):
    if request["op"] not in ("ridge", "elastic_net"):
        return {"unsupported": "only ridge and the elastic net are adapted"}
    try:
        return to_wire(fit(request))
    except (ValueError, MissingDataError) as error:
        return {"error": str(error)}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    serve(answer)
