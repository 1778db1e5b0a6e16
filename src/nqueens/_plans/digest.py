"""The hash by which files and workers check that they mean the same units."""

from collections.abc import Iterable


def digest_of(facts: Iterable[object]) -> str:
    """Hash the facts' reprs, end to end."""
    from hashlib import sha256

    return sha256("".join(map(repr, facts)).encode()).hexdigest()[:32]
