"""What exists only for speed and memory. Nothing here decides an answer, so a porter can skip it."""
