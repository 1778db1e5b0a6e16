# The module's types, for mypy. _interface.py documents this interface.

from collections.abc import Iterator
from typing import final

from nqueens._base.box import Box
from nqueens._native.support import Flag

@final
class Split:
    def __init__(
        self, kernel: str, flag: Flag, checking: bool = False, **settings: float
    ) -> None: ...
    def count(self, box: Box) -> int: ...
    def rehearse(self, box: Box) -> Iterator[float]: ...
    def memory_bytes(self) -> int: ...
    def events_seen(self) -> dict[str, int]: ...
