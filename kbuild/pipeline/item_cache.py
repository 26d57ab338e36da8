"""The stored graph's item matrices, made on first use and kept until the graph's inputs change."""

import io
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import msgspec
import numpy as np
import polars as pl
from scipy.sparse import csr_array

from kbuild.errors import DiskFullError
from kbuild.files import write_whole
from kbuild.learn.items import ItemMatrix, Mentions
from kbuild.learn.translation import Translation
from kbuild.pipeline.items import NEEDED_CONCEPTS, NEEDED_NODES, NEEDED_RELATIONSHIPS, matrix_of, mentions_of
from kbuild.pipeline.learned import SPACE_FILE, read_learned
from kbuild.pipeline.load import CACHE_FOLDER
from kbuild.pipeline.versions import code_version, digest
from kbuild.progress import Progress
from kbuild.records.languages import Lexicon
from kbuild.store.database import Database
from kbuild.store.marker import read_marker
from kbuild.store.reading import read_graph

_UNREADABLE = (OSError, BadZipFile, ValueError, EOFError)


def stored_matrix(folder: Path, database: Database, of: str, progress: Progress, *, named: bool = False) -> ItemMatrix:
    """If its items are to be `named`, it has their `mentions`."""
    marker = read_marker(database)
    inputs = marker and marker.fingerprint and marker.fingerprint.partition(".")[0]  # learning changes only the rest
    code = code_version("learn/items.py", "learn/words.py", "learn/translation.py", "pipeline/item*.py")
    version = digest(code, [space.stat().st_mtime_ns for space in folder.glob(SPACE_FILE)])[:8]
    words_path = folder / CACHE_FOLDER / f"items-{inputs}-{version}-{of}.npz"
    mentions_path = words_path.with_suffix(".mentions.npz")

    def keep(path: Path, arrays: Callable[[], list[Any]]) -> None:
        if marker and marker.complete and inputs:
            np.savez(buffer := io.BytesIO(), *arrays())
            with suppress(OSError, DiskFullError):  # the answer does not depend on it
                path.parent.mkdir(exist_ok=True)
                write_whole(path, buffer.getvalue())
            if read_marker(database) != marker:  # a load has begun, and may have swept the cache already
                path.unlink(missing_ok=True)

    try:
        matrix = _read_matrix(words_path)
    except _UNREADABLE:
        with progress.task(f"Counting the words of the {of}"):
            graph = read_graph(database, NEEDED_NODES[of], NEEDED_RELATIONSHIPS[of])
            matrix = matrix_of(graph, of, read_learned(folder).languages)
            keep(words_path, lambda: _matrix_arrays(matrix))
    if not named:
        return matrix
    with suppress(*_UNREADABLE):
        return _read_mentions(mentions_path, matrix)
    with progress.task(f"Reading the concepts of the {of}"):
        mentions = mentions_of(read_graph(database, NEEDED_CONCEPTS, ("MENTIONS", "SENT")), of, matrix)
        keep(mentions_path, lambda: _mentions_arrays(mentions))
    return replace(matrix, mentions=mentions)


def _matrix_arrays(matrix: ItemMatrix) -> list[Any]:
    lexicon = np.frombuffer(msgspec.msgpack.encode(matrix.translation and matrix.translation.lexicon), np.uint8)
    frames = map(_packed, (matrix.items, matrix.features))
    return [*frames, matrix.axes, matrix.fingerprint, lexicon, *_cells(matrix.tfidf)]


@lru_cache(maxsize=4)
def _read_matrix(path: Path) -> ItemMatrix:
    items, features, axes, fingerprint, packed, *cells = _arrays(path)
    items, features = (pl.read_ipc(frame.tobytes()) for frame in (items, features))
    tfidf = csr_array(tuple(cells), shape=(items.height, features.height))
    lexicon = msgspec.msgpack.decode(packed, type=Lexicon | None)
    return ItemMatrix(items, features, tfidf, axes, str(fingerprint), Translation(lexicon) if lexicon else None)


def _mentions_arrays(mentions: Mentions) -> list[Any]:
    return [_packed(mentions.names.to_frame()), mentions.fingerprint, *_cells(mentions.held), *_cells(mentions.words)]


@lru_cache(maxsize=4)
def _read_mentions(path: Path, matrix: ItemMatrix) -> ItemMatrix:
    packed, fingerprint, *cells = _arrays(path)
    names = pl.read_ipc(packed.tobytes()).to_series()
    held = csr_array(tuple(cells[:3]), shape=(len(matrix), len(names)))
    words = csr_array(tuple(cells[3:]), shape=(len(names), matrix.features.height))
    return replace(matrix, mentions=Mentions(names, held, words, str(fingerprint)))


def _packed(frame: pl.DataFrame) -> Any:
    # The oldest layout copies each string; newer ones share buffers with the texts.
    return np.frombuffer(frame.write_ipc(None, compat_level=pl.CompatLevel.oldest()).getvalue(), np.uint8)


def _cells(matrix: csr_array) -> tuple[Any, Any, Any]:
    return matrix.data, matrix.indices, matrix.indptr


def _arrays(path: Path) -> list[Any]:
    with np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as arrays:
        return list(arrays.values())
