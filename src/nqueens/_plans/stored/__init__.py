"""The plans that checkpoints store. docs/checkpoint-format.md defines them.

Checkpoints hold subtotals by unit and by part. So another order, weight, block or cost
is another plan, in a file of its own. tests/plans/stored/test_golden.py sees to that.
"""

from nqueens._plans.job import Subject


def plan_number(subject: Subject) -> int:
    """Return the number of the plan that a subject's checkpoints have."""
    return 1 if subject.open_squares is None else 2
