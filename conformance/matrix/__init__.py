"""Real scikit-learn versions: their pins, their environments, and running the fixtures on them."""
