"""The plans. A plan is a rule for cutting a count into numbered units of work.

The plans in `stored/` are those that checkpoints use, so they can never change.
"""
