"""A parser for each form of docs/input.md, and `guess`, which chooses between them."""
