"""What all the rest share: limits, errors, squares and boxes."""
