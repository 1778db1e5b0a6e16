"""The one error that no built-in exception tells apart."""


class IncompleteError(ValueError):
    """The checkpoints are sound, but some of the count is in none of them."""
