"""Scheduling: threads, executors and progress."""
