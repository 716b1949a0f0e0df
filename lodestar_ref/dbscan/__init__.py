"""DBSCAN, as docs/spec-dbscan.md specifies it."""

from lodestar_ref.dbscan.function import dbscan

__all__ = ["dbscan"]
