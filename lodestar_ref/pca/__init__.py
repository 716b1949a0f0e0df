"""Principal component analysis. docs/spec-pca.md has the rules."""
