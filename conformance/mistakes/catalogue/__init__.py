"""Every catalogued mistake. Where two reproduce the same answers, the earlier is named first."""

from conformance.mistakes.catalogue import (
    cuts,
    distances,
    formulas,
    graphs,
    inputs,
    layout,
    metrics,
    printing,
    rounding,
    scaling,
    scores,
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
    scores,
    scaling,
)
CATALOGUE = [mistake for module in _MODULES for mistake in module.mistake.mistakes]
