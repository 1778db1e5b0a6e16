"""Runs a count's units of work on threads or on an executor, and reports progress."""
