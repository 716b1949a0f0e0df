"""The words that the page explains wherever it uses them."""

TERMS = {
    "exact": "scikit-learn's answer, to the bit or within the tolerance that the case states",
    "close": "only the last digits differ",
    "equivalent": "the same result, numbered, ordered or signed another way",
    "valid": "another legal result, as when a tie is broken another way",
    "undecided": "the answer could be shown neither legal nor illegal, which is never a pass",
    "wrong": "not a legal answer",
    "error": "a crash, no reply in time, or a reply that is no answer",
    "unsupported": "the adapter declined the case, so it has no answer",
    "ulp": "a unit in the last place: the step from one double to the next, about 1 part in 10¹⁶",
    "recorded": "this version of scikit-learn is known to answer so, and the fixtures keep its answer",
    "fused": "this build multiplies and adds with one rounding, which moves last digits and so ties",
    "accepted": "it differs, but within the level that the run asked for",
}
