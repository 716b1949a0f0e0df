"""What each named case of the scores is there to catch."""

from conformance.datasets.notes import dataset_note

_NO_SPREAD = "Every sample is at its centroid, to catch a division by zero."
_ALL_EQUAL = "All samples are equal, to catch 0 / 0."
_ALONE = "A sample that is alone in its cluster has no spread, and a silhouette of 0."
_SHARED = "Two clusters share a centroid, to catch a division by their distance."
_NAMED = {
    "with-a-singleton": _ALONE,
    "mostly-singletons": _ALONE,
    "interleaved": "A cluster's samples need not be consecutive, nor nearest to each other.",
    "no-spread": _NO_SPREAD,
    "no-spread-in-three": _NO_SPREAD,
    "all-equal": _ALL_EQUAL,
    "all-equal-in-three": _ALL_EQUAL,
    "two-clusters-coincide": "Two clusters lie on one point, to catch 0 / 0.",
    "shared-centroid": _SHARED,
    "one-shared-centroid": _SHARED,
    "three-samples": "Three samples in two clusters, the fewest allowed.",
    "wide": "70 features, to catch a fixed buffer.",
    "integer-matrix": "A precomputed matrix is read as distances, not as features.",
    "all-zero-matrix": "Every distance is 0, to catch 0 / 0.",
    "negative-zero-matrix": "A distance of -0.0 is not negative, and must not be refused.",
    **dict.fromkeys(
        ("alphabet", "signed", "binary", "duplicates", "floats"),
        "The plain formula, on shuffled clusters whose labels are only names.",
    ),
}
_CUT_OFF = "The score is 0 if every spread, or every gap between centroids, is at most 1e-8."


def note_for(op: str, name: str) -> str:
    if name.startswith("refuse/"):
        return "Must be refused."
    if op == "davies_bouldin_score" and "times-2e-" in name:
        return _CUT_OFF
    return dataset_note(name, _NAMED)
