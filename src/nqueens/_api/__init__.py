"""The public functions. Each checks its arguments, and hands the work on."""
