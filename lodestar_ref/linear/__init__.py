"""Ridge, the elastic net and logistic regression. docs/spec-linear.md gives the rules."""
