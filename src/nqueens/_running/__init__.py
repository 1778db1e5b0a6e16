"""Runs a job: on threads or executors, with checkpoints, or only a sample of it."""
