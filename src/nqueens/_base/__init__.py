"""What every other part of the package uses: limits, errors, checks and types."""
