"""The stored graph's item matrices, made on first use and kept until the graph's inputs change."""

import io
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile

import msgspec
import numpy as np
import polars as pl
from scipy.sparse import csr_array

from kbuild.errors import DiskFullError
from kbuild.files import write_whole
from kbuild.learn.items import ItemMatrix
from kbuild.learn.translation import Translation
from kbuild.pipeline.items import NEEDED_NODES, NEEDED_RELATIONSHIPS, matrix_of
from kbuild.pipeline.learned import SPACE_FILE, read_learned
from kbuild.pipeline.load import CACHE_FOLDER
from kbuild.pipeline.versions import code_version, digest
from kbuild.progress import Progress
from kbuild.records.languages import Lexicon
from kbuild.store.database import Database
from kbuild.store.marker import read_marker
from kbuild.store.reading import read_graph


def stored_matrix(folder: Path, database: Database, of: str, progress: Progress) -> ItemMatrix:
    marker = read_marker(database)
    inputs = marker and marker.fingerprint and marker.fingerprint.partition(".")[0]  # learning changes only the rest
    code = code_version("learn/items.py", "learn/words.py", "learn/translation.py", "pipeline/item*.py")
    version = digest(code, [space.stat().st_mtime_ns for space in folder.glob(SPACE_FILE)])[:8]
    path = folder / CACHE_FOLDER / f"items-{inputs}-{version}-{of}.npz"
    with suppress(OSError, BadZipFile, ValueError, EOFError):
        return _read(path)
    with progress.task(f"Counting the words of the {of}"):
        graph = read_graph(database, NEEDED_NODES[of], NEEDED_RELATIONSHIPS[of])
        matrix = matrix_of(graph, of, read_learned(folder).languages)
        if marker and marker.complete and inputs:
            with suppress(OSError, DiskFullError):  # the answer does not depend on it
                path.parent.mkdir(exist_ok=True)
                write_whole(path, _packed(matrix))
            if read_marker(database) != marker:  # a load has begun, and may have swept the cache already
                path.unlink(missing_ok=True)
    return matrix


def _packed(matrix: ItemMatrix) -> bytes:
    items, features = (
        # The oldest layout copies each string; newer ones share buffers with the texts.
        np.frombuffer(frame.write_ipc(None, compat_level=pl.CompatLevel.oldest()).getvalue(), np.uint8)
        for frame in (matrix.items, matrix.features)
    )
    buffer, tfidf = io.BytesIO(), matrix.tfidf
    lexicon = np.frombuffer(msgspec.msgpack.encode(matrix.translation and matrix.translation.lexicon), np.uint8)
    cells = tfidf.data, tfidf.indices, tfidf.indptr
    np.savez(buffer, items, features, *cells, matrix.axes, matrix.fingerprint, lexicon)
    return buffer.getvalue()


@lru_cache(maxsize=4)
def _read(path: Path) -> ItemMatrix:
    with np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as arrays:
        *frames, data, indices, bounds, axes, fingerprint, packed = arrays.values()
    items, features = (pl.read_ipc(frame.tobytes()) for frame in frames)
    tfidf = csr_array((data, indices, bounds), shape=(items.height, features.height))
    lexicon = msgspec.msgpack.decode(packed, type=Lexicon | None)
    return ItemMatrix(items, features, tfidf, axes, str(fingerprint), Translation(lexicon) if lexicon else None)
