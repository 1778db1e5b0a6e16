"""The tasks that use a backend: counting, solving, sampling and estimating."""
