"""A module for each family, whose `rows()` races it against its peers. Each is a part, by its name."""
