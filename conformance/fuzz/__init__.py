"""Fresh seeded cases against the reference, with each distinct failure shrunk."""
