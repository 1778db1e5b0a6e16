"""The tasks other than counting that use a backend: solving, sampling, estimating."""
