"""From lines to phrases. Each character goes to one, or to what may stand around it."""

import re
from collections.abc import Iterator

from nqueens._notation.reader import around, cells
from nqueens._notation.reader.cells import PADDING, PUNCTUATION, SYMBOLS, Phrase, split
from nqueens._notation.reader.hints import Hints, Notes
from nqueens._notation.text import Line, check_length, excerpt, fault

MAX_NESTING = 32
_BRACKET = re.compile(r"([][(){}])")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
# What programs print, which has no marks.
_ROW = re.compile(r"[.Q]++|(?:[-*] ){3,99}+")
_PLAIN = re.compile(r"[\d ]++|\d[\d,]*+|[\dQ/]++|\[(\d++(?:, ?\d++)*+)\]")
_FEN = re.compile(r"[\dQq#Xx/]+|[Qq#Xx/.]+")
# Among words, (3), () and (of 2) are words too. A list has a separator, or is assigned.
_ASIDE = re.compile(r"[\[({]([^][(){}]*)[\])}]")
_LIST = re.compile(r"[\[({][^][(){}]*[\])}]|[\[({][^a-zA-Z]*$")


class Scanner:
    """Takes a line whole, or not at all."""

    def __init__(self, hints: Hints, notes: Notes) -> None:
        self._hints, self._notes = hints, notes
        self.opened: list[tuple[str, int, int]] = []  # closer, line and serial number
        self._inside: list[str] | None = None  # the text so far of innermost brackets
        self._serial = self._length = 0  # of the last bracket, and of that text
        self._sentence = 0  # the last line that had a list among words

    def scan(self, lines: Iterator[Line]) -> Iterator[list[Phrase]]:
        """Yield each line's phrases. A fault is one, so the boards before it stand."""
        line = 0
        try:
            for line, text in lines:
                if self.opened:
                    yield self._brackets(text, line)
                elif not text.strip(" "):
                    yield []
                elif _ROW.fullmatch(text) and not self._hints.legend:
                    yield [Phrase(line, text, (), text.replace(" ", ""))]
                elif (plain := _PLAIN.fullmatch(text)) and not self._hints.legend:
                    found = split(plain[1] or text, line, "")
                    yield [Phrase(*found[0][:5], True)] if plain[1] else found
                elif around.PARAM.match(text):
                    yield [Phrase(line, text, kind="param")]
                    return  # its parser takes the rest of the lines
                elif "$" in self._hints.legend or not around.PROMPT.match(text):
                    yield self._line(text, line)
            if self.opened:
                raise fault(self.opened[-1][1], "a bracket is never closed")
        except ValueError as error:
            yield [Phrase(line, str(error), kind="fault")]

    def _line(self, text: str, line: int) -> list[Phrase]:
        marks, rest = [around.QUOTE_MARK, around.BULLET, around.LIST_NUMBER], text
        for mark in marks:
            rest = mark.sub("", rest)
        if _BRACKET.search(rest):
            if around.are_words(_BRACKET.split(rest, maxsplit=1)[0] or rest):
                rest = _ASIDE.sub(_unless_a_list, rest)
            if _LIST.search(rest) or not around.are_words(rest):
                return self._brackets(rest, line)
            return [Phrase(line, text, kind="words")]
        whole = found = split(rest := text, line, self._hints.legend)
        label = ""
        for mark in [*marks, around.LABEL, around.CODE_MARKS, around.EMPHASIS]:
            if self._is_data(found[0]) and not around.LIST_NUMBER.match(rest):
                break
            if match := mark.search(rest):
                label = match[0] if mark is around.LABEL else label
                found = split(rest := mark.sub("", rest), line, self._hints.legend)
                if mark is around.EMPHASIS and not (found[0].numbers or found[0].kind):
                    found = [Phrase(line, text)]  # those may have been a grid's squares
        is_a_board = not label or found[0].kind or len(set(rest.strip())) > 1
        if rest != text and is_a_board and self._is_data(found[0], least=2):
            return found if self._leave_out(label, line) else whole
        if around.RULE.fullmatch(text) and len(text.strip(PUNCTUATION)) not in (1, 2):
            return whole if whole[1:] else [whole[0]._replace(kind="rule")]
        if not self._is_data(whole[0]) and around.are_words(text):
            return [Phrase(line, text, (), whole[0].symbols * (not whole[1:]), "words")]
        return whole

    def _is_data(self, phrase: Phrase, least: int = 1) -> bool:
        if phrase.numbers or phrase.kind == "fen":
            is_sound = phrase.kind and _FEN.fullmatch(phrase.text)
            return len(phrase.numbers) >= least or bool(is_sound)
        symbols = set(phrase.symbols) - {" "}
        is_binary = len(symbols) < 3 and (len(phrase.symbols) > 3 or "0" in symbols)
        is_known = symbols <= set(self._hints.legend or SYMBOLS)
        return len(phrase.symbols) >= least and (is_binary or is_known)

    def _brackets(self, text: str, line: int) -> list[Phrase]:
        found, opened = [], self.opened
        *tokens, tail = _BRACKET.split(text)
        for before, bracket in zip(tokens[::2], tokens[1::2], strict=True):
            before, innermost = "".join([*(self._inside or ()), before]), self._inside
            self._inside, self._length, self._serial = None, 0, self._serial + 1
            if bracket in _CLOSERS:
                found += self._beside(before, line, may_be_size=True)
                if len(opened) == MAX_NESTING:
                    raise fault(line, f"brackets may nest up to {MAX_NESTING} deep")
                opened.append((_CLOSERS[bracket], line, self._serial))
                self._inside = []
            elif not opened or opened[-1][0] != bracket:
                cause = "does not match its bracket" if opened else "closes nothing"
                raise fault(line, f"{bracket!r} {cause}")
            elif innermost is None:
                self._beside(before, line)
                opened.pop()
            else:
                _, start, nest = opened.pop()
                phrases = split(before, start, self._hints.legend)
                nest = nest if phrases[1:] else opened[-1][2] if opened else 0
                found += [Phrase(*phrase[:5], True, nest) for phrase in phrases]
        if self._inside is None:
            self._beside(tail, line)
            nest = cells.IN_SENTENCE * (self._sentence == line)
            return [p._replace(nest=p.nest or nest) for p in found] if nest else found
        self._inside.append(tail + "\n")
        self._length += len(tail) + 1
        check_length(self._length, opened[-1][1])
        return found

    def _beside(self, text: str, line: int, may_be_size: bool = False) -> list[Phrase]:
        """Account for some text that is beside brackets, and not in the innermost."""
        if not text.strip(PADDING if self.opened else around.BESIDE_BRACKETS):
            return []
        if may_be_size and re.fullmatch(r"[\s,;]*[1-9]\d{0,8}[\s,;]*", text):
            return split(text.strip(PADDING), line, "")
        if self.opened or not self._leave_out(text, line):
            raise fault(line, f"{excerpt(text.strip())} is beside a list, not in it")
        if not text.rstrip(around.BESIDE_BRACKETS).endswith((":", "=")):
            self._sentence = line
        return []

    def _leave_out(self, label: str, line: int) -> bool:
        """Skip the words beside a board, if they can be."""
        if not (label and around.is_label(label)):
            return not label
        is_guessed = self._hints.puzzle and not self._hints.form
        if is_guessed and (word := around.UNKNOWN_WORD.search(label + " ")):
            advice = "if these are the queens, say their form with --from"
            raise fault(line, f"{excerpt(word[0])} may name a constraint; {advice}")
        if not re.fullmatch(r'[\s"]*\w+\s*=[\s"]*', label):  # which is MiniZinc's form
            self._notes.skip(line)
        return True


def _unless_a_list(pair: re.Match[str]) -> str:
    lead = pair.string[max(pair.start() - 9, 0) : pair.start()].rstrip()
    is_slight = re.fullmatch(r"[\w.%]?[\d.%]*", pair[1]) and lead[-1:] not in "=:"
    return f" {pair[1]} " if is_slight or around.are_words(pair[1]) else pair[0]
