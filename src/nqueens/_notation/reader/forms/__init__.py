"""The parsers, one for each way of writing a board that docs/input.md describes."""
