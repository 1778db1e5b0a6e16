"""The commands and their arguments, as plain data.

`parser.py` builds the argparse parsers from this data. `options.py` also reads the
defaults from it, so that the simplest command lines need not import argparse.
"""

from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from nqueens._api.animate import DEFAULT_SPEED
from nqueens._api.approximate import DEFAULT_ERROR
from nqueens._base.arguments import METHODS, ORBITS, as_share
from nqueens._base.limits import MAX_BENCH
from nqueens._notation.layouts import FORMATS, FORMS
from nqueens._notation.text import excerpt, to_ascii

Options = SimpleNamespace


COMMANDS = {
    "count": "print the number of solutions (the default command)",
    "approximate": "estimate the number, for a board too large to count",
    "list": "print every solution",
    "solve": "print one solution",
    "sample": "print K solutions, uniformly at random",
    "animate": "draw the textbook search, as an SVG that plays by itself",
    "check": "say whether each board is a solution",
    "estimate": "predict a count's time and memory",
    "status": "say how far a saved count has got",
    "verify": "compute some of a saved count again, another way",
    "merge": "print the total of a complete set of shards",
    "bench": "time the compiled core against pure Python",
    "info": "show the version, backends and threads",
}
# The help groups the options under these headings. Any other option is listed first.
HEADINGS = {
    "which boards": "--unique --symmetry --limit --seed --size",
    "puzzles and their text": "--puzzle --queen --block --from --legend --base",
    "how to run": "--error --backend --method --threads --timeout",
    "long counts": "--checkpoint --shard --scheduler",
    "output": "--format --speed --json --quiet",
}
# These are the commands whose only positional argument is N.
BOARD_COMMANDS = "count", "approximate", "list", "solve", "animate", "estimate"
DEFAULT_BASE = 1  # The number of the first row and column.
_MAX_SHARDS = 1_000_000
_LONGEST_NUMBER = 100  # In characters.


def whole_number(text: str) -> int:
    """Read an integer. Unlike `int`, refuse one with an underscore, such as 1_0."""
    plain = to_ascii(text).strip()
    if not (plain[1:] if plain.startswith(("-", "+")) else plain).isdecimal():
        raise ValueError(f"{excerpt(text)} is not a whole number")
    if len(plain) > _LONGEST_NUMBER:
        raise ValueError(f"{excerpt(text)} is too large")
    return int(plain)


def _number(text: str) -> float:
    try:
        return float(to_ascii(text).strip())
    except ValueError:
        raise ValueError(f"{excerpt(text)} is not a plain number") from None


def _share(text: str) -> float:
    plain = to_ascii(text).strip()
    with suppress(ValueError):
        share = float(plain[:-1]) / 100 if plain.endswith("%") else float(plain)
        return as_share("error", share)
    raise ValueError(
        f"{excerpt(text)} is not a share above 0 and below 1, such as 0.02 or 2%"
    )


def _square(text: str) -> tuple[int, int]:
    numbers = to_ascii(text).strip().strip("()[]").split(",")
    if len(numbers) != 2:
        raise ValueError(f"{excerpt(text)} is not ROW,COLUMN")
    return whole_number(numbers[0]), whole_number(numbers[1])


def _shard(text: str) -> tuple[int, int]:
    number, slash, of = to_ascii(text).strip().partition("/")
    if not slash or not 1 <= whole_number(number) <= whole_number(of) <= _MAX_SHARDS:
        raise ValueError(
            f"{excerpt(text)} is not I/K with 1 <= I <= K <= {_MAX_SHARDS:,}"
        )
    return int(number), int(of)


def arguments_of(command: str) -> dict[str, dict[str, Any]]:
    """Return a command's arguments by name, with argparse's keywords for each."""
    arguments = {}

    def add(commands: str, name: str, help: str, **details: object) -> None:
        """Add an argument, if `command` is among the space-separated `commands`."""
        if command in commands.split():
            arguments[name] = {"help": help, **details}

    searches = "count approximate list solve estimate sample"
    boards = f"{searches} animate"  # These take N or a puzzle.
    puzzles = f"{boards} check"
    flag = {"action": "store_true", "default": False}
    squares = {"action": "append", "default": [], "type": _square, "metavar": "R,C"}
    number = {"type": whole_number}
    # fmt: off
    add(boards, "n", "the board's size (default: read stdin)",
        nargs="?", metavar="N", **number)
    add("sample", "k", "how many boards", metavar="K", **number)
    add("check", "file", "the boards (default: stdin)",
        nargs="?", default="-", metavar="FILE")
    add("merge status verify", "files", "checkpoints of one count",
        nargs="+", metavar="FILE")
    add("verify", "--units", "how many, at random (default: 1%% of them)",
        metavar="K", **number)
    add("verify", "--all", "every stored unit", **flag)
    add("check", "--all", "require every solution, exactly once", **flag)
    add("check", "--size", "a board of another size is invalid", metavar="N", **number)
    add("count list", "--unique", "up to rotation and reflection", **flag)
    add("list", "--limit", "stop after K boards", metavar="K", **number)
    add("list", "--format", "default: grid", choices=FORMATS, default="grid")
    add("solve sample", "--format", "default: columns", choices=FORMATS)
    add("solve sample", "--seed", "which random boards", metavar="S", **number)
    add("approximate", "--seed", "makes the result repeatable", metavar="S", **number)
    add("approximate", "--error", "the 95%% interval's margin (default: 0.02, or 2%%)",
        type=_share, default=DEFAULT_ERROR, metavar="SHARE")
    add("animate", "--speed", f"steps a second (default: {DEFAULT_SPEED})",
        type=_number, default=DEFAULT_SPEED, metavar="S")
    add("bench", "--max-n", f"the largest N, up to {MAX_BENCH} (default: 14)",
        default=14, metavar="N", **number)
    add("count", "--symmetry", "only the boards that it leaves unchanged",
        choices=tuple(ORBITS))
    add("count approximate solve sample check", "--timeout", "give up, with status 3",
        type=_number, metavar="SECONDS")
    add(puzzles, "--puzzle", "read a puzzle from FILE, or - for stdin", metavar="FILE")
    add(puzzles, "--from", "the input's form (default: recognise it)",
        choices=FORMS, dest="form")
    add(puzzles, "--legend", "a grid's queen, empty and blocked symbols",
        metavar="QEB")
    add(puzzles, "--queen", "fix a queen; may be repeated", **squares)
    add(puzzles, "--block", "block a square; may be repeated", **squares)
    add(boards, "--base", "the first row and column's number (default: 1)",
        choices=(0, 1), default=DEFAULT_BASE, **number)
    add("check", "--base", "the first row and column's number (default: recognise it)",
        choices=(0, 1), **number)
    add(f"{searches} verify", "--backend", "one that `nqueens info` lists")
    add("count", "--method", "default: auto", choices=METHODS, default="auto")
    add("count approximate verify sample", "--threads", "default: every usable CPU",
        **number)
    add("estimate", "--threads", "the cores to predict for (default: this machine's)",
        **number)
    add("count approximate estimate status bench", "--json", "print one JSON object",
        **flag)
    add("count approximate estimate verify sample", "--quiet",
        "show no progress, and no warning of a long run", **flag)
    add("count", "--checkpoint", "save to FILE, and resume from it", metavar="FILE")
    add("count", "--shard", "do share I of K, for `merge`", type=_shard, metavar="I/K")
    add("count", "--scheduler", "run on this Dask cluster", metavar="ADDRESS")
    # fmt: on
    return arguments
