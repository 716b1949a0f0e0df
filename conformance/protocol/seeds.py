"""Whether a port heeds its seed, whatever its generator: the follow-up of any seeded operation."""

from collections.abc import Hashable, Sequence

from conformance.protocol.case import Request

OTHER_SEEDS = (7, 20_240_229)


def under_seeds(request: Request, like: int) -> list[Request]:
    """Three times under one seed, and under two others.

    The repeated seed is of the same kind as `like`, because ports take 0 for no seed, and fail to
    read one that needs the 32nd bit. The order exposes a generator that runs on between requests,
    even if several workers each have one.
    """
    seed = 0 if like == 0 else 2**32 - 1 if like >= 2**31 else 42
    return [request | {"random_state": s} for s in (seed, seed, *OTHER_SEEDS, seed)]


def seed_fault(requests: Sequence[Request], results: Sequence[Hashable], what: str) -> str | None:
    """There must be so many possible results that two seeds never agree by chance."""
    by_seed: dict[int, Hashable] = {}
    for request, result in zip(requests, results, strict=True):
        seed = request["random_state"]
        if by_seed.setdefault(seed, result) != result:
            return (
                f"it ignores the seed: asked twice with random_state {seed}, it gave other {what}"
            )
    if len(set(by_seed.values())) < len(by_seed):
        return f"it ignores the seed: asked with different values of random_state, it gave the same {what}"
    return None
