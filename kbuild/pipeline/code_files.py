"""Source files: telling them from documents, placing them in their projects, and reading them."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from kbuild.extract.code.languages import by_suffix
from kbuild.read import check_file, read_file, walk
from kbuild.read.code import IGNORED, Sieve, check_code, has_text_name, is_generated, read_code
from kbuild.read.code_history import authorships, history_version
from kbuild.records.code import Authorship, Language, Outline, Place, code_suffix
from kbuild.records.texts import Reading, ReadOptions


class Project(Struct, frozen=True):
    """What a source says of its code outside the source files."""

    places: dict[bytes, Place] = {}  # by path
    history_version: str = ""
    history: list[Authorship] = []


def language_of_file(path: Path, options: ReadOptions) -> Language | None:
    return by_suffix().get(code_suffix(path)) if options.kind is None else None


def walk_source(source: Path, exclude: list[Path]) -> tuple[list[Path], list[tuple[Path, str]]]:
    """Collections of documents are often kept out of git, so .gitignore holds for documents only among code."""
    files, skipped = walk(source, exclude, Sieve(source, by_suffix()))
    if any(cause == IGNORED for _, cause in skipped) and not any(path.suffix in by_suffix() for path in files):
        return walk(source, exclude, Sieve(source, by_suffix(), keep_documents=True))
    return files, skipped


def check_any_file(path: Path, options: ReadOptions) -> None:
    if language_of_file(path, options):
        check_code(path)
    else:
        check_file(path, options)


def read_any_file(path: Path, options: ReadOptions) -> Reading:
    if not (language := language_of_file(path, options)):
        return read_file(path, options)
    found = outline_of(path, language, options)
    return Reading(texts=[], problems=list(filter(None, [found.problem])), outline=msgspec.json.encode(found).decode())


def places_of(source: Path, paths: Iterable[Path], options: ReadOptions) -> dict[bytes, Place]:
    folder = source if source.is_dir() else source.parent
    placer = cache(lambda language: language.placer(folder))
    return {
        bytes(path): placer(language)(path)
        for path in paths
        if (language := language_of_file(path, options)) and has_text_name(path)
    }


def project_of(source: Path, paths: Iterable[Path], options: ReadOptions, last: Project | None) -> Project:
    """The history is read again only when there are new commits."""
    if not (places := places_of(source, paths, options)):
        return Project()
    folder = source if source.is_dir() else source.parent
    version = history_version(folder)
    if last and last.places and last.history_version == version:
        return Project(places, version, last.history)
    return Project(places, version, authorships(folder) if version else [])


def outline_of(path: Path, language: Language, options: ReadOptions, *, words: bool = True) -> Outline:
    from kbuild.extract.code.outline import outline

    source = read_code(path, options.encoding)
    generated = is_generated(path, source)
    with collector_paused():
        found = outline(source, language, code_suffix(path), words=words and not generated)
    return msgspec.structs.replace(found, generated=generated)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Searching millions of new objects for cycles would take longer than making them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
