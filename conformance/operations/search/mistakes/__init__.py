"""The mistakes that ports make in searching."""

from conformance.operations.search.mistakes import candidates, ranking, scoring

MISTAKES = [
    *candidates.of_grid.mistakes,
    *candidates.of_sampling.mistakes,
    *scoring.mistake.mistakes,
    *ranking.mistake.mistakes,
]
