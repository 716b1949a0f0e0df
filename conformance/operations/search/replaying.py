"""A replay fits a model for each candidate and fold, so it costs more than most."""

WORK = 0.8
