"""Variants for agglomerative clustering. Start reading at `merges.py`."""
