"""What a grid's symbols mean."""

from nqueens._notation.reader.cells import BLANK, SYMBOLS, Scrap
from nqueens._notation.reader.source import Source

_USUAL = dict(zip(SYMBOLS + BLANK, "QQ...Q###.", strict=True))
_ADVICE = "say --legend with the symbols for a queen, an empty square and a blocked one"


def translate(scraps: list[Scrap], source: Source) -> list[str]:
    """Return the rows with Q for a queen, # for a blocked square and . for the rest."""
    rows = [scrap.symbols or "" for scrap in scraps]
    whole, line = "".join(rows), scraps[0].line
    if legend := source.hints.legend:
        meanings = {BLANK: "."} | dict(zip(legend, "Q.#", strict=True))
    else:
        meanings = _infer(whole, source.hints.puzzle)
    if strangers := set(whole) - meanings.keys():
        symbol = min(
            strangers, key=lambda symbol: (whole.count(symbol), whole.index(symbol))
        )
        line = scraps[whole.index(symbol) // len(rows)].line
        wanted = "in the legend" if legend else f"a known square; {_ADVICE}"
        raise ValueError(f"line {line}: {symbol!r} is not {wanted}")
    if not legend and (source.hints.puzzle or BLANK in whole):
        _doubt(rows, meanings, source, line)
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
            rarer = min(
                symbols, key=lambda symbol: (whole.count(symbol), symbol != "1", symbol)
            )
            return dict.fromkeys(symbols, ".") | {rarer: "Q"}
    # A puzzle that is mostly ones would mark its open squares, not its queens.
    is_doubtful = puzzle and 2 * whole.count("1") > len(whole) > 1
    if symbols <= {"0", "1", BLANK} and not is_doubtful:
        return {"0": ".", BLANK: ".", "1": "Q"}
    return _USUAL | {"*": "#"} if "." in symbols else _USUAL


def _doubt(
    rows: list[str], meanings: dict[str, str], source: Source, line: int
) -> None:
    """Speak up if a reading that has always stood looks unmeant."""
    whole, n = "".join(rows), len(rows)
    lines = [*rows, *(whole[column::n] for column in range(n))]
    if not source.hints.puzzle:
        if n > 4 and all(BLANK * n in (lines[i], lines[i + n - 1]) for i in (0, n)):
            source.note(line, "the sheet's empty edge was read as part of the board")
        return
    all_closed = "." not in map(meanings.get, set(whole))
    for symbol in sorted(set(whole) & set("*xX" + "#" * all_closed)):
        closes = symbol * n in lines or 2 * whole.count(symbol) > len(whole)
        if closes and meanings[symbol] != "." and n > 1:
            meaning = "a queen" if meanings[symbol] == "Q" else "a blocked square"
            source.note(
                line,
                f"{symbol!r} was read as {meaning}, and fills a whole line or most of "
                f"the board; if that is not meant, {_ADVICE}",
            )
