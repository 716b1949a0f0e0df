"""River's metrics, which take one sample at a time."""

from typing import Any

from river import metrics

from conformance.protocol.case import Answer, Request
from conformance.runner.serve import serve
from conformance.standalone.wire import arguments_of, to_wire

PLAIN = {
    "accuracy_score": metrics.Accuracy,
    "confusion_matrix": metrics.ConfusionMatrix,
    "mean_absolute_error": metrics.MAE,
    "mean_squared_error": metrics.MSE,
    "r2_score": metrics.R2,
}
RATIOS = {"precision_score": "Precision", "recall_score": "Recall", "f1_score": "F1"}


def metric_for(op: str, true: list[Any], options: dict[str, Any]) -> Any:
    """Takes from `options` those that it uses."""
    if op in RATIOS and options.get("average") in ("macro", "micro", "weighted"):
        return getattr(metrics, options.pop("average").title() + RATIOS[op])()
    if op in RATIOS:
        return getattr(metrics, RATIOS[op])(pos_val=options.pop("pos_label", 1))
    if op == "roc_auc_score":
        return metrics.ROCAUC(pos_val=max(true, default=1))
    return PLAIN[op]()


def answer(request: Request) -> Answer:
    op, options = request["op"], arguments_of(request)
    if op not in (*PLAIN, *RATIOS, "roc_auc_score"):
        return {"unsupported": f"River has no {op}"}
    true, other = options.pop("y_true"), options.pop("y_pred" if "y_pred" in options else "y_score")
    weights = options.pop("sample_weight", [1.0] * len(true))
    if list in map(type, true + other) or not len(true) == len(other) == len(weights):
        return {"unsupported": "River takes a truth, a prediction and a weight at a time"}
    metric = metric_for(op, true, options)
    if options:
        return {"unsupported": f"River has no such {min(options)}"}
    try:
        for sample in zip(true, other, weights, strict=True):
            metric.update(*sample)
        if op != "confusion_matrix":
            return dict(to_wire({"value": metric.get()}))
        labels = sorted(metric.classes)  # As River prints it.
        return dict(to_wire({"matrix": [[metric[a][b] for b in labels] for a in labels]}))
    except (ValueError, TypeError) as error:
        return {"error": str(error)}


if __name__ == "__main__":
    serve(answer)
