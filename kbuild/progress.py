"""How long work reports its progress. The library is silent unless a face passes its own `Progress`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[float], None]


class Progress:
    """Reports nothing. Subclass it to show the work."""

    @contextmanager
    def task(self, description: str, total: float | None = None) -> Iterator[Advance]:
        """Wrap one step of work; the function it yields takes the amount just done."""
        yield lambda amount: None

    def notice(self, message: str) -> None:
        """Tell the user something that does not stop the work."""


SILENT = Progress()
