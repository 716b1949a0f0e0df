"""Mistakes in classification metrics."""

from conformance.operations.classification.mistakes import areas, curves, labels, ratios

MISTAKES = [
    mistake for module in (labels, ratios, curves, areas) for mistake in module.mistake.mistakes
]
