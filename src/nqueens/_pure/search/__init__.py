"""The searches, which place one queen at a time."""
