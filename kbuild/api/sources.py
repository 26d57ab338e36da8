"""The list of sources: adding to it, and taking sources or parts of them out."""

import os
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from kbuild.errors import UsageError
from kbuild.records.texts import ReadOptions
from kbuild.settings import Source


def with_source(
    sources: list[Source], root: Path, options: Callable[[ReadOptions | None], ReadOptions]
) -> list[Source]:
    """`options` is given the earlier ones. A part that was removed, and has none, just goes back to its source."""
    removed = _removed(sources)
    by_path = {source.path: source for source in sources}
    earlier = by_path.get(str(root))
    if not earlier and not os.access(root, os.R_OK):
        raise no_such_path(root)
    reading = options(earlier.options if earlier else None)
    if root not in removed or reading != ReadOptions():
        by_path[str(root)] = Source(path=str(root), options=None if reading == ReadOptions() else reading)
    return _leaving_out(removed - {root}, list(by_path.values()))


def without_path(sources: list[Source], name: str) -> list[Source]:
    """`name` is a source's path or last part, or the path of a file or folder within a source."""
    path, removed = real_path(name), _removed(sources)
    roots = [Path(source.path) for source in sources]
    if len(namesakes := [root for root in roots if root.name == name]) == 1 and path not in roots:
        [path] = namesakes
    kept = [source for source in sources if source.path != str(path)]
    if not (outer := next((root for root in roots if root in path.parents), None)):
        if path not in roots:
            raise UsageError(f"{name} is not a source. The sources are: {', '.join(map(str, roots)) or 'none'}.")
        return _leaving_out(removed, kept)
    if os.access(outer, os.R_OK) and not path.exists():
        if path not in roots:
            raise no_such_path(path)
        return _leaving_out(removed, kept)
    check_is_text(path)
    others = {part for part in removed if path not in part.parents}
    return _leaving_out(others | {path}, [source for source in kept if path not in Path(source.path).parents])


def real_path(path: str | os.PathLike[str]) -> Path:
    """`Path.resolve` would raise on a loop of links, which is just a path that does not exist."""
    return Path(os.path.realpath(Path(path).expanduser()))


def check_is_text(path: Path) -> None:
    """kbuild.toml can hold nothing else."""
    if not str(path).isprintable() and os.fsencode(path).decode(errors="replace") != str(path):
        raise UsageError(f"The path {str(path)!r} is not valid text. Rename it, or give the folder above it.")


def no_such_path(path: Path) -> UsageError:
    return UsageError(f"{path} does not exist or cannot be read. Check the path.")


def _removed(sources: list[Source]) -> set[Path]:
    return {part for source in sources for part in source.removed_paths}


def _leaving_out(parts: set[Path], sources: list[Source]) -> list[Source]:
    """Each part is noted on the innermost source around it."""
    roots = [Path(source.path) for source in sources]
    homes = {part: max((root for root in roots if root in part.parents), default=None) for part in sorted(parts)}
    return [
        replace(source, removed=tuple(part.relative_to(root).as_posix() for part in homes if homes[part] == root))
        for source, root in zip(sources, roots, strict=True)
    ]
