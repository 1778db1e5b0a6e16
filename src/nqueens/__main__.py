"""Run the command line as `python -m nqueens`."""

import sys

from nqueens._cli import main

if __name__ == "__main__":
    sys.exit(main())
