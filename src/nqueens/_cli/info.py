"""The command `info`."""

import nqueens
from nqueens._backends import choose
from nqueens._cli.arguments import Options
from nqueens._cli.streams import say
from nqueens._running.threads import default_threads


def run_info(options: Options) -> int:
    """Print the version, and the backend and threads that are used by default."""
    backend = choose(None)
    say(f"version:  {nqueens.__version__}")
    say(f"backend:  {backend.name}")
    say(f"backends: {', '.join(nqueens.backends())}")
    say(f"threads:  {default_threads(backend)}")
    return 0
