"""Builds the argparse parsers, which also print the help, from `arguments.py`."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from nqueens import __version__
from nqueens._cli.arguments import COMMANDS, HEADINGS, Options, arguments_of
from nqueens._cli.streams import require_stdout, write
from nqueens._notation.text import excerpt

_EXAMPLES = """\
examples:
  nqueens 8                           prints 92
  echo 14 | nqueens                   reads N from stdin
  nqueens approximate 40              estimates a count that is out of reach
  nqueens list 6 --format dots        draws all four boards
  nqueens solve 8 --queen 4,4         completes a board
  nqueens animate 6 > search.svg      shows the search at work
  nqueens sample 16 5 --seed 1        prints five random boards
  nqueens solve 1000 | nqueens check  checks a board
  nqueens 23 --checkpoint q23.db      saves as it goes, and resumes

`nqueens help COMMAND` lists a command's options."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Raise the error without argparse's usage text, so that it is one line."""
        raise ValueError(message)

    def _print_message(self, message: str, file: object = None) -> None:
        """Print the help or the version through `write`, like any other result."""
        require_stdout()
        write(message)


def parse(command: str | None, words: list[str]) -> Options:
    """Parse a command's arguments. If `command` is None, the command is `count`."""
    if command is None and words:
        if words[0] in ("-h", "--help", "--version"):
            _overview().parse_args(words)
        if words[0].isalpha():
            raise ValueError(
                f"{excerpt(words[0])} is not a whole number, "
                f"nor one of the commands {', '.join(COMMANDS)}"
                + _suggest(words[0].lower(), [*COMMANDS, "help"])
            )
    command = command or "count"
    parser = _Parser(
        prog=f"nqueens {command}",
        description=COMMANDS[command],
        # A script that relied on an abbreviation could break when an option is added.
        allow_abbrev=False,
    )
    arguments = arguments_of(command)
    # Look for unknown options before argparse does, in order to suggest a correction.
    # The words after "--" are not options.
    for word in words[: [*words, "--"].index("--")]:
        name = word.partition("=")[0]
        if (
            name.startswith("--")
            and name not in (*arguments, "--help")
            and " " not in name
        ):
            advice = _suggest(name, [*arguments, "--help"])
            parser.error(f"unrecognized option {excerpt(name)}{advice}")
    groups = {title: parser.add_argument_group(title) for title in HEADINGS}
    homes = {name: groups[t] for t, names in HEADINGS.items() for name in names.split()}
    for name, details in arguments.items():
        if "type" in details:
            details["type"] = _keeping_messages(details["type"])
        homes.get(name, parser).add_argument(name, **details)
    # With plain `parse_args`, `sample 8 --seed 1 5` would take the 8 for K.
    parse = parser.parse_intermixed_args if command == "sample" else parser.parse_args
    return parse(words, Options(command=command))


def _suggest(word: str, choices: list[str]) -> str:
    """Return "; did you mean ...?" with the closest choice, or "" if none is close."""
    from difflib import get_close_matches

    close = get_close_matches(word, choices, n=1, cutoff=0.7) or [
        c for c in choices if c.startswith(word)
    ]
    return f"; did you mean {close[0]}?" if close else ""


def _keeping_messages(convert: Callable[[str], object]) -> Callable[[str], object]:
    """Wrap a converter so that argparse shows the message of its ValueError."""

    def converter(text: str) -> object:
        try:
            return convert(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return converter


def _overview() -> argparse.ArgumentParser:
    """Return the parser that serves only `nqueens --help` and `nqueens --version`."""
    parser = _Parser(
        prog="nqueens",
        description="Count, list and solve N-Queens boards.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"nqueens {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
