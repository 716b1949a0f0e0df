"""The graph of nearest neighbours, as docs/spec-neighbors.md specifies it."""
