"""Checkpoints: the files in which a long count saves its work, so that it can resume.

A count is a list of numbered units of work. A checkpoint is an SQLite database that
holds the result, or subtotal, of each finished unit. docs/checkpoint-format.md defines
the file.
"""
