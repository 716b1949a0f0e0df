"""Mistakes that ports make: the catalogue, the reference with mistakes in it, and diagnosis."""
