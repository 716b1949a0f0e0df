"""The catalogue of every family's mistakes: replaying them, and the cases that catch them."""
