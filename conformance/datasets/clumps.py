"""Integer samples that do fall into groups."""

from conformance.protocol.draws import Draws


def clumps(draws: Draws, n: int, features: int, groups: int) -> list[list[int]]:
    """Groups of uneven size, from overlapping to well apart."""
    step, width = draws.between(2, 4), draws.between(3, 5)
    centres = draws.rows(groups, features, groups + 1)
    members = draws.shuffled([*range(groups), *draws.integers(n, groups)][:n])
    return [
        [step * centre + nudge - width for centre, nudge in zip(centres[group], row, strict=True)]
        for group, row in zip(members, draws.rows(n, features, width), strict=True)
    ]
