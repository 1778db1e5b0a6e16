"""Boards to and from text and pictures. It knows plain data, not `Puzzle`."""
