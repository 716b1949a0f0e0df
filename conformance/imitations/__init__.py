"""Arithmetic and sorting as other languages do them, for mistakes to use."""
