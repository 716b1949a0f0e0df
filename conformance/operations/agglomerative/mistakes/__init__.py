"""The mistakes. Where two reproduce the same answers, the earlier is named first."""

from conformance.operations.agglomerative.mistakes import (
    cuts,
    distances,
    formulas,
    graphs,
    inputs,
    layout,
    metrics,
    printing,
    rounding,
    ties,
)

_MODULES = (
    ties,
    layout,
    formulas,
    rounding,
    distances,
    cuts,
    printing,
    inputs,
    metrics,
    graphs,
)
MISTAKES = [mistake for module in _MODULES for mistake in module.mistake.mistakes]
