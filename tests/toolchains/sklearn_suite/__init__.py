"""scikit-learn's own tests, run with our functions and estimators in the place of its own."""
