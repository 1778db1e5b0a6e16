"""What every other part shares: limits, errors, squares and boxes."""
