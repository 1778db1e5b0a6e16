"""What a grid's symbols mean."""

from nqueens._notation.reader.cells import BLANK, SYMBOLS, Phrase
from nqueens._notation.reader.source import Source

_USUAL = dict(zip(SYMBOLS + BLANK, "QQ...Q###.", strict=True))
_ADVICE = "say --legend with the symbols for a queen, an empty square and a blocked one"


def translate(phrases: list[Phrase], source: Source) -> list[str]:
    """Return the rows with Q for a queen, # for a blocked square and . for the rest."""
    rows = [phrase.symbols for phrase in phrases]
    whole, line = "".join(rows), phrases[0].line
    if legend := source.hints.legend:
        meanings = {BLANK: "."} | dict(zip(legend, "Q.#", strict=True))
    else:
        meanings = _infer(whole, source.hints.puzzle)
    if strangers := set(whole) - meanings.keys():
        symbol = min(strangers, key=lambda s: (whole.count(s), whole.index(s)))
        line = phrases[whole.index(symbol) // len(rows)].line
        wanted = "in the legend" if legend else f"a known square; {_ADVICE}"
        raise ValueError(f"line {line}: {symbol!r} is not {wanted}")
    may_doubt = not legend and (source.hints.puzzle or BLANK in whole)
    if may_doubt and (doubt := _doubt(rows, meanings, source.hints.puzzle)):
        source.notes.doubt(line, doubt)
    table = str.maketrans(meanings)
    return [row.translate(table) for row in rows]


def _infer(whole: str, puzzle: bool) -> dict[str, str]:
    symbols = set(whole)
    queens = symbols & {"Q", "q"}
    others = symbols - queens
    if queens and others == {"*"}:
        return _USUAL | {"*": "."}
    legible = all(symbol.isprintable() and symbol != "\ufffd" for symbol in symbols)
    if not puzzle and legible and symbols != {"*", "-"}:
        if queens and len(others) == 1 and not others <= _USUAL.keys():
            return _USUAL | {others.pop(): "."}
        if not queens and len(symbols) == 2 and not symbols <= {"0", BLANK}:
            rarer = min(symbols, key=lambda s: (whole.count(s), s != "1", s))
            return dict.fromkeys(symbols, ".") | {rarer: "Q"}
    # A puzzle that is mostly ones would mark its open squares, not its queens.
    is_doubtful = puzzle and 2 * whole.count("1") > len(whole) > 1
    if symbols <= {"0", "1", BLANK} and not is_doubtful:
        return {"0": ".", BLANK: ".", "1": "Q"}
    return _USUAL | {"*": "#"} if "." in symbols else _USUAL


def _doubt(rows: list[str], meanings: dict[str, str], puzzle: bool) -> str:
    """Say what looks unmeant about a reading that has always stood, if anything."""
    whole, n = "".join(rows), len(rows)
    lines = [*rows, *(whole[column::n] for column in range(n))]
    if not puzzle:
        has_edge = all(BLANK * n in (lines[i], lines[i + n - 1]) for i in (0, n))
        return "the sheet's empty edge was read as squares" * (n > 4 and has_edge)
    all_closed = "." not in map(meanings.get, set(whole))
    for symbol in sorted(set(whole) & set("*xX" + "#" * all_closed)):
        closes = symbol * n in lines or 2 * whole.count(symbol) > len(whole)
        if closes and meanings[symbol] != "." and n > 1:
            meaning = "a queen" if meanings[symbol] == "Q" else "a blocked square"
            doubt = f"{symbol!r} was read as {meaning}, and fills a whole line"
            return f"{doubt} or most of the board; if that is not meant, {_ADVICE}"
    return ""
