"""Run the command line as `python -m nqueens`."""

import sys

from nqueens._cli import run

if __name__ == "__main__":
    sys.exit(run())
