"""The colour split, which counts in bulk."""
