"""What a data scientist would write in place of `fit`: read, fit, and fit again in other row orders.

    python usual_script.py FILE ALGORITHM REORDERINGS

It does less than `fit`, since it looks for no ties.
"""

import sys

import numpy as np
import pandas as pd


def solve(algorithm: str, samples: np.ndarray) -> object:
    """Each imports only what it needs."""
    if algorithm == "pca":
        from sklearn.decomposition import PCA

        return PCA(2).fit_transform(samples)
    if algorithm == "neighbors":
        from sklearn.neighbors import kneighbors_graph

        return kneighbors_graph(samples, 5)
    if algorithm == "mixture":
        from sklearn.mixture import GaussianMixture

        return GaussianMixture(4, random_state=0).fit_predict(samples)
    from sklearn import cluster

    if algorithm.endswith(" on a graph"):
        from sklearn.neighbors import kneighbors_graph

        linkage, graph = algorithm.split()[0], kneighbors_graph(samples, 10)
        return cluster.AgglomerativeClustering(4, linkage=linkage, connectivity=graph).fit_predict(
            samples
        )
    return {
        "agglomerative": cluster.AgglomerativeClustering(4),
        "dbscan": cluster.DBSCAN(0.5),
        "k-means": cluster.KMeans(4, random_state=0),
        "mini-batch-k-means": cluster.MiniBatchKMeans(4, random_state=0),
        "spectral": cluster.SpectralClustering(4, random_state=0),
    }[algorithm].fit_predict(samples)


if __name__ == "__main__":
    file, algorithm, reorderings = sys.argv[1:]
    samples = pd.read_csv(file).to_numpy()
    print(solve(algorithm, samples))
    for seed in range(int(reorderings)):
        solve(algorithm, np.random.default_rng(seed).permutation(samples))
