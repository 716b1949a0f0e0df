"""The reference's answers."""

from lodestar_ref import minmax_scale, standard_scale

ANSWERS = {
    "standard_scale": lambda samples: {"samples": standard_scale(samples)},
    "minmax_scale": lambda samples: {"samples": minmax_scale(samples)},
}
