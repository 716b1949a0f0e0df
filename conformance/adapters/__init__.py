"""The adapters that ship with the harness."""
