"""Who committed to which file, from git. No hook, and no program that a repository configures, is run."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from kbuild.read.code import checkout_of
from kbuild.records.code import Authorship

# These commands read objects alone. The options turn off each program that settings could still attach to them.
_GIT = ("--no-pager", "-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}", "-c", "log.follow=false")
_LOG = (
    *("log", "--no-show-signature", "--no-ext-diff", "--no-textconv", "--no-notes", "--no-merges", "--no-color"),
    *(
        "--encoding=UTF-8",
        "--root",
        "--topo-order",
        "--relative",
        "--name-status",
        "-z",
        "--format=%x01%aN%x02%aE%x02%as",
    ),
)
_OFFLINE = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}


def _git(folder: Path, *arguments: str) -> bytes | None:
    if not (git := shutil.which("git")):
        return None
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | _OFFLINE
    done = subprocess.run(
        [git, "-C", folder, *_GIT, *arguments], stdin=subprocess.DEVNULL, capture_output=True, env=environment
    )
    return None if done.returncode else done.stdout


def history_version(folder: Path) -> str:
    """Changes whenever `authorships` could. Empty outside a checkout."""
    top = checkout_of(folder)
    head = top and _git(folder, "rev-parse", "HEAD", "--is-shallow-repository")
    if not top or not head:
        return ""
    mailmap = top / ".mailmap"
    return f"{head.decode()}{mailmap.stat().st_mtime_ns if mailmap.is_file() else ''}"


def authorships(folder: Path) -> list[Authorship]:
    """For each file under `folder` and each of its authors. A file keeps its history when it is renamed."""
    # A partial clone lacks the contents that inexact renames are told by.
    log = _git(folder, *_LOG, "-M", "HEAD", "--", ".") or _git(folder, *_LOG, "-M100%", "HEAD", "--", ".") or b""
    days: dict[tuple[str, str, str], list[date]] = {}
    for path, author, address, day in _changes(log.decode(errors="backslashreplace")):
        days.setdefault((path, author, address), []).append(day)
    return [
        Authorship(str(folder / path), author, address, len(dates), min(dates), max(dates))
        for (path, author, address), dates in sorted(days.items())
    ]


def _changes(log: str) -> Iterator[tuple[str, str, str, date]]:
    later_names: dict[str, str] = {}
    for commit in log.split("\x01")[1:]:
        header, *listed = commit.split("\0")
        try:
            author, address, written = header.split("\x02")
            day = date.fromisoformat(written)
        except ValueError:
            continue
        fields = iter(listed)
        renamed = {}
        for status in fields:
            path = next(fields, "")
            if status.lstrip().startswith("R"):
                path, earlier = next(fields, ""), path
                renamed[earlier] = later_names.get(path, path)
            if path and not author.endswith("[bot]"):
                yield later_names.get(path, path), author, address.lower(), day
        later_names |= renamed
