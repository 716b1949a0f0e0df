"""Ports with known faults, for measuring how well the diagnosis names them."""
