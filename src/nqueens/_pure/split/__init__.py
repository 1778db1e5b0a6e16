"""The colour split, which counts solutions without visiting them one by one.

Start with `loops.py`, which explains the idea and its words.
"""
