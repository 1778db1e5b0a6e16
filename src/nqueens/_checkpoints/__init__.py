"""Saved counts: their files, locks and schemas, and merging and verifying them."""
