"""Counts and lists in words. The command's help imports this, so it loads no library."""

from collections.abc import Mapping

_MOST_NAMES = 5


def count(number: int, noun: str) -> str:
    """Write a number with its noun.

    >>> count(1, "event"), count(1200, "column or row")
    ('1 event', '1,200 columns or rows')
    """
    return f"{number:,} {noun if number == 1 else noun.replace(' or', 's or') + 's'}"


def first_few(names: list[str], most: int = _MOST_NAMES) -> str:
    """List the first few names."""
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def by_reason(reasons: Mapping[str, str]) -> dict[str, list[str]]:
    """Group names by the reason that each has."""
    groups: dict[str, list[str]] = {}
    for name, reason in reasons.items():
        groups.setdefault(reason, []).append(name)
    return groups
