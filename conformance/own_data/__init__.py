"""A user's own data: read it, cluster it, weigh its ties, and keep it as a case."""
