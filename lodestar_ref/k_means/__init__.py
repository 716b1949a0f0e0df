"""K-means, by Lloyd's and Elkan's rules and in mini-batches. See docs/spec-k-means.md."""

from lodestar_ref.k_means.clustering import KMeansFit, k_means
from lodestar_ref.k_means.mini_batch import MiniBatchFit, mini_batch_k_means
from lodestar_ref.k_means.seeding import kmeans_plusplus

__all__ = ["KMeansFit", "MiniBatchFit", "k_means", "kmeans_plusplus", "mini_batch_k_means"]
