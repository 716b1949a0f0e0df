"""What each named dataset, graph and metric of the clustering suites is there to catch."""

from conformance.datasets.notes import dataset_note

_TUTORIALS = ("iris", "digits", "circles", "moons", "blobs", "noise")
_DATASETS = {
    "line-5": "The specification's example, small enough to follow by hand.",
    "pair": "Two samples, the fewest allowed.",
    "like-a-matrix": "Features that look like a matrix of distances, and must not be read as one.",
    "fractions-after-integers": "The first row is whole, to catch a type guessed from it.",
    "constant-columns": "Constant features add nothing to a distance.",
    "all-negative": "Every value is negative, to catch a lost sign.",
    "ulps-apart": "Values a few ulps apart, to catch a tolerance or float32.",
    "past-53-bits": "Integers past 2^53 round to doubles before they are subtracted.",
    "far-outlier": "One far sample, to catch centring, or a tolerance taken from the data's range.",
    "many-scales": "Values from 1e-80 to 1e80, to catch an epsilon or float32.",
    "subnormal-squares": "Squared gaps are subnormal, and must not be flushed to zero.",
    "vanishing-squares": "Squares underflow, so that distinct samples are 0 apart.",
    "signed-104x1": "Without a graph the tree is whole, even for over 100 clusters.",
    "narrowing": "Over 256 shrinking gaps, to catch a short chain or a count kept in a byte.",
    "doubling": "A tree over 256 merges deep, to catch a depth or size kept in a byte.",
    "two-counts": "Jaccard reads any value but zero as present, whatever its size.",
    "empty-sets": "Two samples of all zeros are 0 apart, not NaN or 1.",
    "parallel": "Parallel samples, whose cosine must not round past 1.",
    "opposite": "Opposite samples, at the far end of the metric's range.",
    "opposed": "Opposite samples would be more than 2 apart, were the cosine not clipped.",
    "multiples": "Multiples of one direction, whose cosines must be clipped to [-1, 1].",
    "tiny-or-zero": "Tiny values beside zeros, to catch an epsilon or float32.",
    "small-integers": "A matrix of few distinct distances, to catch a wrong tie-break.",
    "equidistant": "All distances are 0.7, so that the tie rule and rounding alone decide.",
    "asymmetric": "The matrix is not symmetric, to catch a port that reads the wrong entries.",
    "negative": "Negative distances are allowed, and must not be taken for missing ones.",
    "huge": "Distances near the largest double, to catch a finite stand-in for infinity.",
    "tiny": "Distances near the smallest double, to catch an epsilon.",
    "five-profiles": "Small enough to follow by hand, to catch samples that are not centred.",
    "shifted-and-stretched": "Shifting or stretching a sample leaves its correlations as they are.",
    "repeated-twos": "An edge of length 0 is still an edge.",
    "below-epsilon": "Edges of length 0 beside others shorter than 2^-52.",
    "at-epsilon": "An edge of length 0 beside others of exactly 2^-52.",
    "signed-112x2": "By default, merging stops early from 100 clusters up.",
    "signed-5100x1": "Past 5,000 samples, stopping early needs a cluster for every 50.",
    **{
        f"{name}-{form}": "A data set of the tutorials, on which users compare ports first."
        for name in _TUTORIALS
        for form in ("raw", "standardised")
    },
}
_COUNTED = dict.fromkeys(
    ("floats", "tenths", "scaled", "offset", "line", "shuffled", "simplex"),
    "This metric counts features, so distances tie whatever the size of the values.",
)
"""In place of notes that speak of lengths and rounding, under Hamming and Jaccard."""
_SETTINGS = {
    "chain": "Only consecutive samples are linked.",
    "backward-chain": "Each edge is given one way, and holds both ways.",
    "grid": "Only neighbours on a grid are linked.",
    "complete": "A complete graph still takes the rules for graphs.",
    "3-neighbours": "A graph of nearest neighbours must be made symmetric.",
    "10-neighbours": "A graph of nearest neighbours must be made symmetric.",
    "two-parts": "Two components need a bridge.",
    "three-parts": "Every two of three components need a bridge.",
    "loops-and-repeats": "Loops and repeated edges change nothing.",
    "no-edges": "With no edges, every two samples get a bridge.",
    "star": "One sample has over 256 neighbours.",
    "none": "Without a graph the tree is whole all the same.",
    "early-stop": "compute_full_tree is false.",
    "full-tree": "compute_full_tree overrides that default.",
    "l1": "l1 is another name for manhattan.",
    "cityblock": "cityblock is another name for manhattan.",
    "l2": "l2 is another name for euclidean.",
}


def note_for(name: str, cut_note: str) -> str:
    """`name` is an id's middle, such as `graph/two-parts/l1/signed-9x3`."""
    *settings, data = name.split("/")
    named = _DATASETS | _COUNTED if {"hamming", "jaccard"} & {*settings} else _DATASETS
    sentences = dataset_note(data, named), *map(_SETTINGS.get, settings), cut_note
    return " ".join(filter(None, sentences))
