"""Mistakes in reading a request and writing its answer."""

import numpy as np

from conformance.operations.k_means import FULL_SUITE
from conformance.protocol.case import Answer
from conformance.protocol.mistake import Topic, printed
from lodestar_ref.k_means.validation import check_enough

TOPICS = printing, refusals = (
    Topic("Printing", FULL_SUITE, "printing"),
    Topic("Refusals", FULL_SUITE, "refusals"),
)


@printing(printed, "Centres are written with six decimals.", "Write 17 significant digits.")
def centres_to_six_decimals(answer: Answer) -> Answer:
    centres = np.array(answer["cluster_centers"], dtype=np.float64)
    return answer | {"cluster_centers": centres.round(6).tolist()}


@printing(printed, "Labels start at 1.", "Subtract 1 in the adapter.")
def centres_numbered_from_one(answer: Answer) -> Answer:
    return answer | {"labels": [label + 1 for label in answer["labels"]]}


@refusals(check_enough, "More clusters than samples are accepted.", "Refuse n_clusters above n.")
def more_centres_than_samples(n: int, n_clusters: int) -> None:
    check_enough(max(n, n_clusters), n_clusters)
