"""K-means, by Lloyd's and Elkan's rules and in mini-batches. See docs/spec-k-means.md."""

from lodestar_ref.k_means.function import k_means

__all__ = ["k_means"]
