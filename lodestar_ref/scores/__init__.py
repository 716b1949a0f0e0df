"""Clustering scores, under scikit-learn's names. Start reading at `labelings.py`."""
