"""What the parts of the API share."""

from datetime import date
from typing import TypedDict

from kbuild.api.folder import Folder


class Commands:
    """Some commands on one knowledge base. `KnowledgeBase` inherits them, or holds them as a group such as `code`."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder


class Selection(TypedDict, total=False):
    """`since` and `until` take a date, or text such as "2024", "2024-Q1", "2024-03" or "2024-03-31", and include it."""

    source: str | None
    since: date | str | None
    until: date | str | None


class Filters(Selection, total=False):
    limit: int | None
