"""The catalogue of mistakes in linear models."""

from conformance.operations.linear.mistakes import choosing, fitting, logistic

MISTAKES = [
    mistake
    for module in (fitting, choosing, logistic)
    for t in module.TOPICS
    for mistake in t.mistakes
]
