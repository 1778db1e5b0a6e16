"""Parses the command line, without argparse in the simplest cases."""

from nqueens._cli.arguments import (
    BOARD_COMMANDS,
    COMMANDS,
    Options,
    arguments_of,
    whole_number,
)


def read_options(argv: list[str]) -> Options:
    """Parse the command line."""
    if argv[:2] == ["help", "help"]:
        argv = ["--help"]
    elif argv[:1] == ["help"]:
        argv = [*argv[1:2], "--help"]
    named = bool(argv) and argv[0] in COMMANDS
    command, words = (argv[0], argv[1:]) if named else ("count", argv)
    arguments = arguments_of(command)
    if command in BOARD_COMMANDS and len(words) <= 1 and all(map(str.isdecimal, words)):
        # There is only N, or nothing, so fill in the defaults without argparse.
        # Importing argparse takes longer than counting N = 14.
        values = {
            details.get("dest", name.lstrip("-")): details.get("default")
            for name, details in arguments.items()
        }
        values["n"] = whole_number(words[0]) if words else None
        return Options(command=command, **values)
    from nqueens._cli.parser import parse

    return parse(command if named else None, words)
