"""The plans: each is one way to cut a count into numbered units."""
