"""Rung 11: the package itself, on one thread.

The package is rungs 5 to 10 in Cython, with the CPU's vector registers in place of big
integers. A *kernel* is its vector code, compiled for one instruction set, such as AVX2.
The benchmark report times this rung on each kernel that the machine can run.

The package also has a few savings that no rung shows. docs/algorithm.md describes them,
under "Three more savings" and "Choosing between them".
"""

from tools import main

import nqueens


def count(n: int, kernel: str | None = None) -> int:
    return nqueens.count(n, method="split", backend=kernel, threads=1)


if __name__ == "__main__":
    main(count)
