"""The requests of the clustering suites, a module for each."""
