"""Clustering under a connectivity graph: only clusters that an edge joins may merge.

Start reading at `growth.py`.
"""
