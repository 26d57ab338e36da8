"""Finding the files of a source."""

import os
import stat
from collections.abc import Callable, Sequence
from pathlib import Path

from kbuild.read import limits

NO_FILE = "It is a pipe, socket or device. Save its content to a file."
_LITTER = {"thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "$recycle.bin", "__pycache__", "lost+found"}


def walk(
    source: Path, exclude: Sequence[Path], sieve: Callable[[Path, bool], str] | None = None
) -> tuple[list[Path], list[tuple[Path, str]]]:
    """Return the regular files of a folder (or the one file), and what was skipped, with causes. Both are sorted.

    Links are followed, but each folder is entered once, by a path without links if it has one.
    `sieve` is told each path and whether it is a folder, and gives a cause if that is to be left out.
    """
    excluded = {os.path.realpath(path) for path in exclude}
    above = set(map(str, Path(os.path.realpath(source)).parents))
    entered: set[str] = set()
    files: list[Path] = []
    skipped: list[tuple[Path, str]] = []
    waiting = [(source, os.path.realpath(source))]
    links: list[tuple[Path, str]] = []
    while waiting or links:
        path, real = (waiting or links).pop()
        if real in excluded or real in entered or real in above:
            continue
        try:
            mode = path.stat().st_mode
            names = sorted(os.listdir(path), reverse=True) if stat.S_ISDIR(mode) else []  # noqa: PTH208
        except OSError as error:
            broken = os.path.islink(path) and not isinstance(error, PermissionError)  # noqa: PTH114
            skipped.append((path, "It is a broken link. Mend or delete it." if broken else unreadable(error)))
            continue
        if sieve and (cause := sieve(path, stat.S_ISDIR(mode))):
            skipped.append((path, cause))
        elif stat.S_ISREG(mode):
            files.append(path)
        elif not stat.S_ISDIR(mode):
            skipped.append((path, NO_FILE))
        elif len(path.parts) - len(source.parts) > limits.FOLDER_NESTING:
            skipped.append((path, f"It lies more than {limits.FOLDER_NESTING} folders deep. Name it as a source."))
        elif path == source or "kbuild.toml" not in names:
            entered.add(real)
            for child in (path / name for name in _wanted(path, names)):
                if not os.path.islink(child):  # noqa: PTH114 (Path.is_symlink raises in a folder that cannot be searched)
                    waiting.append((child, str(Path(real, child.name))))
                elif excluded.isdisjoint(map(str, Path(target := os.path.realpath(child)).parents)):
                    links.append((child, target))
    return sorted(files), sorted(skipped)


def unreadable(error: OSError) -> str:
    """Return the cause and cure for a file or folder that the system would not open."""
    return f"It cannot be opened ({error.strerror}). Check that it exists and that you may read it."


def in_maildir(path: Path) -> bool:
    """Tell whether a file lies where a Maildir keeps its messages."""
    return path.parent.name == "cur" or (path.parent.name == "new" and path.parent.with_name("cur").is_dir())


def _wanted(folder: Path, names: list[str]) -> list[str]:
    """Of a Maildir, only the messages and its other folders, whose names may start with a dot."""
    if "cur" in names and "new" in names:
        return [name for name in names if name in ("cur", "new") or os.path.isdir(folder / name / "cur")]  # noqa: PTH112
    return [name for name in names if not _is_litter(name)]


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith(("~", ".msf")) or name.lower() in _LITTER
