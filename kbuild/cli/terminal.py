"""Progress and notices on standard error, and keeping users' text from commanding the terminal."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TextIO

from kbuild.progress import Advance, Progress

if TYPE_CHECKING:
    import rich.progress

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SECONDS_BETWEEN_LINES = 15


def harmless(text: str) -> str:
    """Without what a terminal would take as a command."""
    return CONTROL.sub("\ufffd", text)


class _Guarded:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(harmless(text))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def guard_streams() -> None:
    """Make all that is printed harmless, also by libraries. Our own styles and bars go to the original streams."""
    sys.stdout, sys.stderr = _Guarded(sys.stdout), _Guarded(sys.stderr)


def complain(message: str) -> None:
    print(" ".join(message.splitlines()), file=sys.stderr)


class TerminalProgress(Progress):
    """Bars on a terminal; in a log, a line now and then."""

    def __init__(self) -> None:
        self._bars: rich.progress.Progress | None = None

    def notice(self, message: str) -> None:
        complain(message)

    @contextmanager
    def task(self, description: str, total: float | None = None) -> Iterator[Advance]:
        if total == 0:
            yield lambda amount: None
        elif sys.stderr.isatty():
            yield from self._bar(description, total)
        else:
            yield self._lines(description, total)

    def _bar(self, description: str, total: float | None) -> Iterator[Advance]:
        from rich import console, progress

        bars = self._bars = self._bars or progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            progress.TimeRemainingColumn(),
            console=console.Console(file=sys.__stderr__),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        )
        task = bars.add_task(harmless(description), total=total)
        bars.start()
        try:
            yield lambda amount: bars.advance(task, amount)
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()

    def _lines(self, description: str, total: float | None) -> Advance:
        complain(description)
        done, last_line = 0.0, time.monotonic()

        def advance(amount: float) -> None:
            nonlocal done, last_line
            done += amount
            if total and time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
                complain(f"{description}: {min(1, done / total):.0%}")
                last_line = time.monotonic()

        return advance
