"""Collects what the user must be told: the text that was skipped, and any doubts."""

from nqueens._notation.reader.around import may_hold_data

_LONGEST_QUOTE = 100  # characters
# The note about skipped text quotes a limited number of lines. Lines that may hold
# data have their own allowance, so that a hundred titles cannot crowd one of them out.
_MOST_TITLES_QUOTED = 5
_MOST_DATA_QUOTED = 20


def quote(text: str) -> str:
    """Put the text in quote marks for a message, and shorten it if it is long."""
    text = text.strip()
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


class Notes:
    """The notes about one input. Their size does not grow with the input's."""

    def __init__(self) -> None:
        self.skipped: dict[int, str] = {}  # The text to quote, by line number.
        self._titles = 0  # How many of those lines cannot have held data.
        self._has_more = False  # Whether some skipped lines are not quoted.
        self._doubts: dict[str, str] = {}  # The first message about each subject.

    def skip(self, line: int, text: str) -> None:
        """Remember that some text was left out. A later call replaces the line's."""
        if line in self.skipped:
            has_room = True
        elif may_hold_data(text):
            has_room = len(self.skipped) - self._titles < _MOST_DATA_QUOTED
        elif has_room := self._titles < _MOST_TITLES_QUOTED:
            self._titles += 1
        if has_room:
            self.skipped[line] = quote(text)
        else:
            self._has_more = True

    def doubt(self, line: int, message: str, subject: str = "") -> None:
        """Remember a doubt about a reading, unless an earlier board raised it too.

        Give a `subject` if the message quotes the input, and so differs each time.
        """
        self._doubts.setdefault(subject or message, f"line {line}: {message}")

    def written(self) -> list[str]:
        """Return the notes, each as one line of text."""
        notes = list(self._doubts.values())
        if self.skipped:
            quotes = [f"{text} on line {n}" for n, text in sorted(self.skipped.items())]
            if self._has_more:
                quotes.append("and text on more lines")
            notes.insert(0, f"skipped {', '.join(quotes)}")
        return notes
