"""What drives a backend and is not a count: solving, sampling and estimating."""
