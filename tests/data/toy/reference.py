def residual(truth, prediction):
    return abs(truth - prediction)


def max_error(y_true, y_pred):
    return {"value": float(max(residual(*pair) for pair in zip(y_true, y_pred, strict=True)))}


ANSWERS = {"max_error": max_error}
