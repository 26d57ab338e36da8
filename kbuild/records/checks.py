"""Refusing a number or a word that a user cannot have meant, in the same words everywhere."""

from collections.abc import Collection

from kbuild.errors import UsageError
from kbuild.records.rows import ALL_ROWS


def check_range(what: str, value: float | None, least: int, most: int) -> None:
    """None counts as not given."""
    if value is not None and not least <= value <= most:
        raise UsageError(f"The {what} cannot be {value}. Give a number from {least:,} to {most:,}.")


def check_choice(what: str, value: str | None, choices: Collection[str]) -> None:
    """None counts as not given."""
    if value is not None and value not in choices:
        raise UsageError(f"There is no {what} {value!r}. The {what}s are: {', '.join(choices)}.")


def checked_limit(limit: int | None, default: int) -> int:
    check_range("limit", limit, 0, ALL_ROWS)
    return default if limit is None else limit
