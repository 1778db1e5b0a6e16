"""The plans that checkpoints store. docs/checkpoint-format.md defines them.

FROZEN, as is every file here. Checkpoints hold subtotals by unit and by part, so
another order, weight, block or cost is another plan, in a file of its own.
"""
