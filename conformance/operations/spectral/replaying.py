"""A replay solves an eigenproblem, and then clusters, so it costs more than most."""

WORK = 0.8
