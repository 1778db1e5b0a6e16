"""Whether a result would fit in the memory that this process may use."""

import os
import sys

from nqueens._running import cgroups

# Up to this many bytes are assumed to fit, because checking would slow a small call.
TRIFLING_BYTES = 2**24


def fits_in_memory(needed: int) -> bool:
    """Say whether this process could fill `needed` more bytes."""
    if needed <= TRIFLING_BYTES:
        return True
    # The system may grant more memory than it has, and kill the process later.
    if needed > _real_memory_left():
        return False
    try:
        # This fails under any limit on the address space, such as `ulimit -v` or a
        # 32-bit Python's. It takes no time, because zeros that are never read are
        # not given real memory.
        bytes(needed)
    except (MemoryError, OverflowError):
        return False
    return True


def require_memory(needed: int, what: str, advice: str) -> None:
    """Raise MemoryError unless `needed` more bytes fit. `what` names the result."""
    if not fits_in_memory(needed):
        size = f"{needed / 1e9:,.1f} GB" if needed >= 1e9 else f"{needed / 1e6:.0f} MB"
        raise MemoryError(
            f"{what} needs at least {size}, and this process does not have that much "
            f"left; {advice}"
        )


def _real_memory_left() -> int:
    """Return the machine's or the container's memory, less what this process holds."""
    if sys.platform == "win32":
        return sys.maxsize  # Windows never grants more memory than it can supply.
    page = os.sysconf("SC_PAGE_SIZE")
    limit = min([os.sysconf("SC_PHYS_PAGES") * page, *cgroups.memory_limits()])
    if status := cgroups.read_words("/proc/self/statm"):
        # The pages that are backed by a file can be dropped when memory is short.
        _, resident, backed_by_files = map(int, status[:3])
        return limit - (resident - backed_by_files) * page
    return limit
