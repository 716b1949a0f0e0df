from conformance.protocol.case import Draft
from conformance.protocol.draws import SeededDraws


def drafts():
    for n in range(1, 13):
        y_true, y_pred = SeededDraws(f"toy-{n}").rows(2, n, 9)
        request = {"id": f"max_error/{n}", "op": "max_error", "y_true": y_true, "y_pred": y_pred}
        yield Draft(request, "A residual counts whatever its sign.")
    yield Draft(request | {"id": "max_error/refuse/lengths", "y_pred": [1]}, "Must be refused.")


DRAFTS = {"toy": drafts}
