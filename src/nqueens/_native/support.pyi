# The module's types, for mypy.

from collections.abc import Callable
from typing import final

from nqueens._base.arguments import BackendName

COMPILER: str  # the name and version of the C compiler that built the core
KERNELS: tuple[BackendName, ...]  # the kernels that this CPU can run, best first
__pyx_capi__: dict[str, object]  # Cython's table of the C functions that it exports

@final
class Flag:
    watcher: Callable[[], object] | None
    def stop(self) -> None: ...
    def raise_if_stopped(self) -> None: ...

@final
class Memory: ...
