"""What Cython's limited-API start-up code wants from `inspect`.

Importing `inspect` for seven constants would add a quarter to the time of
`nqueens 8`, so setup.py points the generated C at this module instead.
"""

CO_OPTIMIZED = 0x1
CO_NEWLOCALS = 0x2
CO_VARARGS = 0x4
CO_VARKEYWORDS = 0x8
CO_GENERATOR = 0x20
CO_COROUTINE = 0x80
CO_ASYNC_GENERATOR = 0x200


def __getattr__(name: str) -> object:
    """Serve any flag that a later Cython asks for, at the usual price."""
    if not name.startswith("CO_"):
        raise AttributeError(name)
    import inspect

    return getattr(inspect, name)
