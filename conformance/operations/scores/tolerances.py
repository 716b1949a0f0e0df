"""How far each score may be off, since its last bits are an accident of vectorised sums."""

from conformance.protocol.case import Tolerance

TOLERANCES = {
    "adjusted_rand_score": Tolerance(relative=0.0, absolute=1e-15),
    "rand_score": Tolerance(relative=0.0, absolute=1e-15),
    "fowlkes_mallows_score": Tolerance(relative=0.0, absolute=1e-15),
    "mutual_info_score": Tolerance(relative=0.0, absolute=1e-14),
    "normalized_mutual_info_score": Tolerance(relative=0.0, absolute=1e-14),
    "homogeneity_score": Tolerance(relative=0.0, absolute=1e-14),
    "completeness_score": Tolerance(relative=0.0, absolute=1e-14),
    "v_measure_score": Tolerance(relative=0.0, absolute=1e-14),
    "adjusted_mutual_info_score": Tolerance(relative=0.0, absolute=5e-13),
    "silhouette_score": Tolerance(relative=0.0, absolute=1e-14),
    "silhouette_samples": Tolerance(relative=0.0, absolute=1e-14),
    "calinski_harabasz_score": Tolerance(relative=1e-14, absolute=1e-15),
    "davies_bouldin_score": Tolerance(relative=1e-11, absolute=1e-15),
}
ANGULAR = Tolerance(relative=0.0, absolute=1e-12)
"""For silhouettes under cosine and correlation, whose distances are differences from 1."""
