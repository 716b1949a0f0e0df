"""A replay iterates, from several starts, so it costs more than most."""

WORK = 0.8
