"""Decides which of a grid's symbols is a queen, an empty square or a blocked one."""

from collections import Counter

from nqueens._notation.reader.keys import BLOCKED, EMPTY, NAMES, QUEEN, Meanings
from nqueens._notation.reader.patterns import pattern
from nqueens._notation.reader.phrase import BLANK, Phrase
from nqueens._notation.reader.reading import Reading
from nqueens._notation.reader.source import Source
from nqueens._notation.text import fault

_USUAL: Meanings = {
    **dict.fromkeys("Qq*", QUEEN),
    **dict.fromkeys(".-_" + BLANK, EMPTY),
    **dict.fromkeys("#xX", BLOCKED),
}
_ONES_ARE_QUEENS: Meanings = {"1": QUEEN, "0": EMPTY, BLANK: EMPTY}
_ONES_ARE_OPEN: Meanings = {"1": EMPTY, "0": BLOCKED}
_ONES_ARE_BLOCKED: Meanings = {"1": BLOCKED, "0": EMPTY, BLANK: EMPTY}
_QUEENS_AND_DOTS = frozenset("Q.")
_STARS_AND_DASHES = frozenset("*-")
_UNREADABLE = "\ufffd"  # This replaces any byte that is not valid in the encoding.
_ADVICE = "say --legend with the symbols for a queen, an empty square and a blocked one"

# A bullet or a comment's mark, and a space, before a spreadsheet's first separator.
_MARK_IN_FIRST_CELL = pattern(r"\A *+[#*] ++[,;\t]", example="# ,Q,,")


def translate(phrases: list[Phrase], source: Source) -> list[str]:
    """Return the rows with Q for a queen, # for a blocked square and . for the rest."""
    rows = [phrase.symbols for phrase in phrases]
    whole, line, hints = "".join(rows), phrases[0].line, source.hints
    symbols, doubt = set(whole), ""
    # These two short cuts, for what programs print, agree with the code below.
    if not (hints.legend or hints.puzzle) and rows[0] != rows[-1]:
        if symbols == _QUEENS_AND_DOTS:
            return rows
        if symbols == _STARS_AND_DASHES:
            return [row.replace("*", QUEEN).replace("-", EMPTY) for row in rows]
    if hints.legend:
        meanings = {BLANK: EMPTY}
        meanings.update(zip(hints.legend, (QUEEN, EMPTY, BLOCKED), strict=True))
    elif hints.puzzle and symbols <= _ONES_ARE_QUEENS.keys():
        meanings, doubt = _infer_ones(rows)
    else:
        meanings = _infer(whole, symbols, hints.puzzle)
        if hints.puzzle:
            meanings = meanings | _follow_key(source, meanings, symbols)
            doubt = _doubt_about_puzzle(rows, meanings)
        elif BLANK in symbols:
            doubt = _doubt_about_edge(rows)
        if rows[0] == rows[-1] and not doubt:
            doubt = _doubt_about_frame(rows)

    if unknown := symbols - meanings.keys():
        counts = Counter(whole)
        # The rarest is the most likely to be a typing mistake.
        symbol = min((s for s in counts if s in unknown), key=counts.__getitem__)
        line = phrases[whole.index(symbol) // len(rows)].line
        if hints.legend:
            raise fault(line, f"{symbol!r} is not in the legend; correct one of them")
        if symbol == _UNREADABLE:
            raise fault(
                line, f"{symbol!r} is an unreadable byte; save the text as UTF-8"
            )
        raise fault(line, f"{symbol!r} is not a known square; correct it, or {_ADVICE}")
    if not (doubt or hints.legend or symbols.isdisjoint("*#")):
        doubt = _doubt_about_mark(phrases, meanings, symbols)
    if doubt:
        source.notes.doubt(line, doubt)
    if hints.puzzle and not hints.legend:
        source.meanings = {symbol: meanings[symbol] for symbol in symbols}
    table = str.maketrans(meanings)
    return [row.translate(table) for row in rows]


def check_key(source: Source) -> None:
    """Add a note if a puzzle's symbol was not read as its key says."""
    for symbol, entry in source.key.items():
        if (meaning := source.meanings.get(symbol, entry.meaning)) != entry.meaning:
            doubt = (
                f"{symbol!r} was read as {NAMES[meaning]}, but this key calls it "
                f"{NAMES[entry.meaning]}; to follow the key, {_ADVICE}"
            )
            source.notes.doubt(entry.line, doubt)


def _follow_key(source: Source, usual: Meanings, symbols: set[str]) -> Meanings:
    """Return the meanings that a key above a puzzle changes, with a note for each."""
    changed = {}
    for symbol, entry in source.key.items():
        if symbol in symbols and usual.get(symbol, entry.meaning) != entry.meaning:
            changed[symbol] = entry.meaning
            doubt = (
                f"{symbol!r} was read as {NAMES[entry.meaning]}, as this key says; "
                f"for {NAMES[usual[symbol]]}, {_ADVICE}"
            )
            source.notes.doubt(entry.line, doubt)
    return changed


def _infer(whole: str, symbols: set[str], puzzle: bool) -> Meanings:
    """Work out the meanings from the symbols that the whole grid uses."""
    queens = symbols & {"Q", "q"}
    others = symbols - queens
    if queens and others == {"*"}:
        return _USUAL | {"*": EMPTY}
    # A board to check has no use for blocked squares, so any two symbols will do.
    is_legible = _UNREADABLE not in symbols and all(map(str.isprintable, symbols))
    if not puzzle and is_legible and symbols != {"*", "-"}:
        if queens and len(others) == 1 and not others <= _USUAL.keys():
            return _USUAL | {others.pop(): EMPTY}
        if not queens and len(symbols) == 2 and not symbols <= {"0", BLANK}:
            rarer = min(symbols, key=lambda s: (whole.count(s), s != "1", s))
            return dict.fromkeys(symbols, EMPTY) | {rarer: QUEEN}
    if symbols <= _ONES_ARE_QUEENS.keys():
        return _ONES_ARE_QUEENS
    if "." in symbols:
        return _USUAL | {"*": BLOCKED}
    if symbols >= {"0", "1"}:
        return _ONES_ARE_QUEENS  # The error will then name the symbol that is odd.
    return _USUAL


def _infer_ones(rows: list[str]) -> tuple[Meanings, str]:
    """Choose what the ones in a puzzle's 0/1 matrix mean, and describe any doubt."""
    whole, n = "".join(rows), len(rows)
    ones = whole.count("1")
    if ones <= n:
        queens = Reading.drawn(
            0, [row.replace("1", QUEEN) for row in rows], puzzle=True
        )
        if not queens.has_attack():
            return _ONES_ARE_QUEENS, ""
        return _ONES_ARE_QUEENS, (
            "1 was read as a queen, although two of them attack each other; "
            "say --legend Q01 for a blocked square, or --legend Q10 for an open one"
        )
    # There are too many ones to be queens. Most puzzles leave most squares open.
    if 2 * ones >= len(whole) and BLANK not in whole:
        return _ONES_ARE_OPEN, (
            "1 was read as an open square, and 0 as a blocked one; "
            "say --legend Q01 for the opposite, or --legend 10# if 1 is a queen"
        )
    return _ONES_ARE_BLOCKED, (
        "1 was read as a blocked square; "
        "say --legend Q10 if it is an open one, or --legend 10# if it is a queen"
    )


def _doubt_about_edge(rows: list[str]) -> str:
    """Describe the doubt if a spreadsheet's margin may have been read as squares."""
    n = len(rows)
    has_blank_row = rows[0].isspace() or rows[-1].isspace()
    has_blank_column = any(all(row[i] == BLANK for row in rows) for i in (0, -1))
    if n > 4 and has_blank_row and has_blank_column:
        return (
            "the sheet's empty edge was read as squares; if it is a margin, remove it"
        )
    return ""


def _doubt_about_frame(rows: list[str]) -> str:
    """Describe the doubt if a symbol is used only to draw a frame around the grid."""
    symbol, inside = rows[0][0], rows[1:-1]
    is_frame = set(rows[0]) == {symbol} and all(
        row[0] == row[-1] == symbol and symbol not in row[1:-1] for row in inside
    )
    if is_frame and len(inside) > 2:
        return (
            f"the frame of {symbol!r} was read as squares; if it is a border, remove it"
        )
    return ""


def _doubt_about_mark(rows: list[Phrase], meanings: Meanings, symbols: set[str]) -> str:
    """Describe the doubt if a `*` or a `#` may be a bullet or a comment's mark."""
    top = rows[0]
    # If a space follows every cell, the row has many more spaces than this one.
    has_few_spaces = 0 < top.text.count(" ") < len(rows) - 1
    if BLANK in symbols and has_few_spaces and _MARK_IN_FIRST_CELL.match(top.text):
        mark = top.symbols[0]
        doubt = f"the {mark!r} in the first cell was read as {NAMES[meanings[mark]]}"
        return f"{doubt}; if it only marks the line, remove it"
    if symbols >= {"*", "Q"} and meanings.get("*") == meanings.get("Q") == QUEEN:
        doubt = "both '*' and 'Q' were read as queens"
        return f"{doubt}; if that is not meant, remove the '*', or {_ADVICE}"
    return ""


def _doubt_about_puzzle(rows: list[str], meanings: Meanings) -> str:
    """Describe the doubt if a symbol is too common to have its usual meaning."""
    whole, n = "".join(rows), len(rows)
    if n == 1:
        return ""
    lines = {*rows, *(whole[column::n] for column in range(n))}
    has_empty_square = EMPTY in map(meanings.get, set(whole))
    for symbol in "*Xx" if has_empty_square else "#*Xx":
        if symbol not in whole or meanings.get(symbol, EMPTY) == EMPTY:
            continue
        is_queen = meanings[symbol] == QUEEN
        if symbol * n in lines or 2 * whole.count(symbol) > len(whole):
            reason = "fills a whole line or most of the board"
        elif is_queen and whole.count(symbol) > n:
            reason = "there are more of them than rows"
        else:
            continue
        doubt = f"{symbol!r} was read as {NAMES[meanings[symbol]]}, and {reason}"
        return f"{doubt}; if that is not meant, {_ADVICE}"
    return ""
