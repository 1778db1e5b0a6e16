"""How the calls are timed. `nqueens._timing` explains the rounds."""
