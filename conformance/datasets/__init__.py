"""Where samples come from: seeded families, familiar data sets and users' own files."""
