"""The searches, which find solutions by placing one queen at a time."""
