"""Following sources to their new places, so that a move loses nothing and doubles nothing."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from kbuild.files import write_whole
from kbuild.pipeline.inventory import Listing, content_key, saved_inventory
from kbuild.pipeline.learned import read_learned, write_learned
from kbuild.pipeline.load import CACHE_FOLDER
from kbuild.progress import Progress
from kbuild.records.comparison import Matches
from kbuild.records.learned import Learned
from kbuild.settings import Settings, Source, write_settings

_LOCATION_FILE = "location"  # where the folder was at its last load
Moves = dict[Path, Path]  # the new place by the old


def follow_moves(folder: Path, settings: Settings, given: Sequence[Path], progress: Progress) -> Settings:
    """Store the new path of each source that came along with `folder`, or is missing and turns up among `given`.

    The caller holds the knowledge base's lock.
    """
    location = folder / _LOCATION_FILE
    before = Path(os.fsdecode(location.read_bytes())) if location.exists() else None
    if moves := _find_moves(folder, before, settings.sources, given):
        for old, new in moves.items():
            progress.notice(f"The source {old} is now {new}.")
        write_learned(folder, _learned_after(moves, read_learned(folder)))
        moved = (replace(source, path=str(moves.get(Path(source.path), source.path))) for source in settings.sources)
        settings = replace(settings, sources=list({source.path: source for source in moved}.values()))
        write_settings(folder, settings)
    if before != folder:
        write_whole(location, bytes(folder))
    return settings


def _find_moves(folder: Path, before: Path | None, sources: list[Source], given: Sequence[Path]) -> Moves:
    roots = sorted(Path(source.path) for source in sources)
    fresh = [path for path in given if path not in roots]
    if before in (None, folder) and (not fresh or all(map(_is_there, roots))):
        return {}
    listings = {Path(listing.source.path): listing for listing in saved_inventory(folder / CACHE_FOLDER)}
    moves: Moves = {}
    for root in roots:  # a folder before the sources within it
        listing = listings.get(root)
        if (carried := _carried(root, moves)) != root:
            moves[root] = carried
        elif before and (beside := _same_place_beside(folder, before, root)) != root and _came(root, beside, listing):
            moves[root] = beside
        elif listing and not _is_there(root) and (new := next((p for p in fresh if _is_copy(p, listing)), None)):
            moves[root] = new
    return moves


def _came(root: Path, beside: Path, listing: Listing | None) -> bool:
    """Whether `beside` is the source. While the original is still there, it takes more to show that."""
    if not (listing and listing.files):  # nothing to compare but the name, and nothing to lose
        return beside.name == root.name and _is_there(beside) and not _is_there(root)
    if _is_there(root):
        return _is_mostly_unchanged(beside, listing)
    return 2 * sum(map(_is_there, _counterparts(beside, listing))) > len(listing.files)


def _is_copy(root: Path, listing: Listing) -> bool:
    """A part of the source must not pass: the rest would be lost."""
    return all(map(_is_there, _counterparts(root, listing))) and _is_mostly_unchanged(root, listing)


def _is_mostly_unchanged(root: Path, listing: Listing) -> bool:
    unchanged = 0
    for path, file in zip(_counterparts(root, listing), listing.files, strict=True):
        with suppress(OSError):
            unchanged += path.is_file() and content_key(path, listing.source.read_options) == file.key
    return 2 * unchanged > len(listing.files)


def _is_there(path: Path) -> bool:
    """What lies in another user's folder is as good as missing."""
    return os.access(path, os.R_OK)


def _same_place_beside(folder: Path, before: Path, root: Path) -> Path:
    with suppress(ValueError):  # another drive, or a damaged record of the location
        return Path(os.path.realpath(folder / os.path.relpath(root, before)))
    return root


def _carried(path: Path, moves: Moves) -> Path:
    outer = next((old for old in (path, *path.parents) if old in moves), None)
    return moves[outer] / path.relative_to(outer) if outer else path


def _counterparts(root: Path, listing: Listing) -> list[Path]:
    return [root / file.path.relative_to(listing.source.path) for file in listing.files]


def _learned_after(moves: Moves, learned: Learned) -> Learned:
    """Two results name sources by their paths."""

    def moved(matches: Matches) -> Matches:
        first, second = (str(_carried(Path(side), moves)) for side in matches.sides)
        if first <= second:
            return replace(matches, sides=(first, second))
        return replace(matches, sides=(second, first), pairs=[(b, a, score) for a, b, score in matches.pairs])

    types = learned.types
    return replace(
        learned,
        matches=[matches if matches.by else moved(matches) for matches in learned.matches],
        types=replace(types, table=str(_carried(Path(types.table), moves))) if types and types.table else types,
    )
