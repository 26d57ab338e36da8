"""Which files the sources hold now, each with a key that changes when its content does."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from kbuild.errors import UnusableFileError, UsageError
from kbuild.files import write_whole
from kbuild.pipeline.code_files import Project, check_any_file, project_of, walk_source
from kbuild.pipeline.versions import digest
from kbuild.progress import Advance, Progress
from kbuild.read.folders import unreadable
from kbuild.records.texts import ReadOptions
from kbuild.settings import Source

INVENTORY_FILE = "inventory.msgpack"
_REMOVED = "It was taken out with `kbuild remove`. Load its path to have it back."


class File(Struct, frozen=True):
    raw_path: bytes  # a file's name need not be valid text
    key: str
    size: int

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.raw_path))


class Listing(Struct, frozen=True):
    source: Source
    device: int
    files: list[File]
    skipped: list[tuple[str, str]]  # path and cause
    missing: bool = False
    project: Project = Project()


def printable(path: Path) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")


def content_key(path: Path, options: ReadOptions) -> str:
    with path.open("rb") as file:
        content = hashlib.file_digest(file, "sha256").digest()
    return digest(content, [suffix.lower() for suffix in path.suffixes], msgspec.json.encode(options))


def take_inventory(sources: Sequence[Source], folder: Path, cache_folder: Path, progress: Progress) -> list[Listing]:
    """A source that is gone as a whole keeps its last listing. A file in two sources belongs to the inner one."""
    earlier = {listing.source.path: listing for listing in saved_inventory(cache_folder)}
    listings = []
    with progress.task("Looking for changes") as advance:
        for source in sources:
            root, last = Path(source.path), earlier.get(source.path)
            inner = [Path(other.path) for other in sources if root in Path(other.path).parents]
            exclude = [folder, *inner, *source.removed_paths]
            listing = _list(source, exclude, last, advance) if os.access(root, os.R_OK) else None
            # An unmounted drive can leave its empty mount point behind, on another device.
            if listing and last and not listing.files and listing.device != last.device and last.files:
                listing = None
            if not listing and not last:
                raise lost_source_error(source)
            listing = listing or msgspec.structs.replace(earlier[source.path], missing=True)
            listings.append(_without_removed(listing, source.removed_paths))
    return listings


def save_inventory(listings: list[Listing], cache_folder: Path) -> None:
    write_whole(cache_folder / INVENTORY_FILE, msgspec.msgpack.encode(listings))


def is_loaded(path: Path, options: ReadOptions, cache_folder: Path) -> bool:
    """Whether the last load read the file as it is now."""
    keys = {file.key for one in saved_inventory(cache_folder) for file in one.files if file.raw_path == bytes(path)}
    return bool(keys) and content_key(path, options) in keys


def lost_source_error(source: Source) -> UsageError:
    return UsageError(
        f"The source {source.path} is missing and the cache has no copy that this kbuild can use, so the graph was "
        "left as it is. Bring it back, load its new path, or take it out with `kbuild remove`."
    )


def saved_inventory(cache_folder: Path) -> list[Listing]:
    try:
        return msgspec.msgpack.decode((cache_folder / INVENTORY_FILE).read_bytes(), type=list[Listing])
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
        return []


def _without_removed(listing: Listing, removed: list[Path]) -> Listing:
    """The last listing of a missing source may still hold those parts."""

    def stays(path: Path | str) -> bool:
        return not any(map(Path(path).is_relative_to, removed))

    files = [file for file in listing.files if stays(file.path)] if removed else listing.files
    skipped = [(path, cause) for path, cause in listing.skipped if cause != _REMOVED and stays(path)]
    return msgspec.structs.replace(listing, files=files, skipped=skipped + [(str(part), _REMOVED) for part in removed])


def _list(source: Source, exclude: list[Path], last: Listing | None, advance: Advance) -> Listing:
    root = Path(source.path)
    paths, skipped = walk_source(root, exclude)
    files = []
    for path in paths:
        try:
            check_any_file(path, source.read_options)
            files.append(File(os.fsencode(path), content_key(path, source.read_options), path.stat().st_size))
        except UnusableFileError as error:
            skipped.append((path, str(error)))
        except OSError as error:
            skipped.append((path, unreadable(error)))
        advance(1)
    project = project_of(root, paths, source.read_options, last.project if last else None)
    causes = [(printable(path), cause) for path, cause in skipped]
    return Listing(source, root.stat().st_dev, files, causes, project=project)
