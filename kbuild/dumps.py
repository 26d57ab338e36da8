"""A knowledge base as one zip file: the folder's own files, and the private server's graph without its accounts."""

import shutil
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from kbuild.errors import UsageError
from kbuild.files import drafted, needing_room
from kbuild.hosting import SERVER_FOLDER
from kbuild.progress import Progress
from kbuild.runtime.databases import GRAPH_FOLDERS
from kbuild.settings import SETTINGS_FILE, read_settings, write_settings

_DRAFT_FOLDER = ".restoring"


def write_dump(folder: Path, dump: Path, *, with_graph: bool, progress: Progress) -> None:
    """Nothing may write to `folder` meanwhile."""
    # Folders too, since Neo4j expects its empty ones.
    paths = [path for path in sorted(folder.rglob("*")) if _belongs(path.relative_to(folder).as_posix(), with_graph)]
    with (
        progress.task("Writing the dump", total=sum(path.stat().st_size for path in paths)) as advance,
        drafted(dump) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        for path in paths:
            archive.write(path, path.relative_to(folder))
            advance(path.stat().st_size)


def restore_dump(dump: Path, folder: Path, progress: Progress) -> None:
    """Fill `folder`. It gets a private server, so that two folders never write to one database."""
    draft = folder / _DRAFT_FOLDER  # within it, since the folder may be a disk of its own
    if not (is_new := not folder.exists()) and set(folder.iterdir()) - {draft}:
        raise UsageError(f"{folder} is not empty, and a restore overwrites nothing. Give a new folder as --kb.")
    shutil.rmtree(draft, ignore_errors=True)  # of a restore that was killed
    try:
        with needing_room(folder):
            draft.mkdir(mode=0o700, parents=True)
            _unpack(dump, draft, progress)
            write_settings(draft, replace(read_settings(draft), connection=None))
        folder.chmod(0o700)
        for entry in sorted(draft.iterdir(), key=lambda entry: entry.name == SETTINGS_FILE):
            entry.rename(folder / entry.name)  # the settings last, since they make it a knowledge base
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        if is_new and folder.exists() and not any(folder.iterdir()):
            folder.rmdir()


def _unpack(dump: Path, draft: Path, progress: Progress) -> None:
    try:
        with zipfile.ZipFile(dump) as archive:
            members = [member for member in archive.infolist() if _belongs(member.filename, with_graph=True)]
            _check(dump, members, draft)
            with progress.task("Restoring", total=sum(member.file_size for member in members)) as advance:
                for member in members:
                    archive.extract(member, draft)
                    advance(member.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise UsageError(f"{dump} is damaged or no dump ({error}). Make one with `kbuild db dump`.") from error


def _belongs(name: str, with_graph: bool) -> bool:
    path = PurePosixPath(name)
    if path.is_absolute() or path.suffix == ".lock" or any(part.startswith(".") for part in path.parts):
        return False
    in_graph = any(path.is_relative_to(f"{SERVER_FOLDER}/{part}") for part in GRAPH_FOLDERS)
    return with_graph if in_graph else not path.is_relative_to(SERVER_FOLDER)


def _check(dump: Path, members: Iterable[zipfile.ZipInfo], draft: Path) -> None:
    sizes = {member.filename: member.file_size for member in members}
    if SETTINGS_FILE not in sizes:
        raise UsageError(f"{dump} holds no {SETTINGS_FILE}, so it is no dump. Make one with `kbuild db dump`.")
    if (needed := sum(sizes.values())) > shutil.disk_usage(draft).free:
        raise UsageError(f"{dump} unpacks to {needed / 1e6:,.0f} MB, which the disk lacks. Free some space.")
