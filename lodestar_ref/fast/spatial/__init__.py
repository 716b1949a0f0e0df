"""Variants that search for near samples. All share one k-d tree."""
