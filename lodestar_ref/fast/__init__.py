"""What exists only for speed and memory. Nothing here decides an answer, so a porter can skip it.

Plain code comes here only through `faster_in`. To add a variant, start at `compiler.py`.
"""
