"""Agglomerative clustering, to the bit. Start reading at `clustering.py`."""
