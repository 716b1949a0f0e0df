"""Scripts that run in another Python, beside any scikit-learn from 0.22 on, without this package."""
