"""Converts boards to and from text, and draws them.

This layer is below `Puzzle`, so it works with plain sizes, columns and squares.
"""
