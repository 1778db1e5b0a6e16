"""The command `animate`."""

import nqueens
from nqueens._base.limits import MAX_FRAMES
from nqueens._base.squares import PartialBoard
from nqueens._cli.arguments import Options
from nqueens._cli.streams import say
from nqueens._cli.subject import read_subject


def run_animate(options: Options) -> int:
    """Print the search up to its first solution, or to its end if there is none."""
    subject = read_subject(options)
    boards: list[PartialBoard] = []
    for board in nqueens.steps(subject):
        if len(boards) == MAX_FRAMES:
            raise ValueError(
                f"the search takes more than {MAX_FRAMES:,} steps, which is the most "
                "that can be animated; try a smaller board, or fix some queens"
            )
        boards.append(board)
        if None not in board:
            break
    puzzle = subject if isinstance(subject, nqueens.Puzzle) else None
    say(nqueens.animate(boards, puzzle, speed=options.speed, base=options.base))
    return 0
