from conformance.operations.toy.reference import residual

from conformance.protocol.mistake import Topic

mistake = Topic("Residuals", "toy", "residuals")


@mistake(residual, "A residual keeps its sign.", "Take its absolute value.")
def signed_residual(truth, prediction):
    return truth - prediction


MISTAKES = mistake.mistakes
