"""Results of costly steps, kept as columns under the hash of their input."""

import hashlib
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from kbuild.files import write_whole
from kbuild.records.columns import to_frame

KEY = "cache_key"
_SMALL_SHARD_BYTES = 2_000_000
_MERGED_SHARD_BYTES = 8_000_000
_MOST_SMALL_SHARDS = 16


class Cache:
    """A folder of shards, each written in one step and named by its own hash. A damaged one is dropped."""

    def __init__(self, folder: Path, record_type: type[msgspec.Struct]) -> None:
        self.folder = folder
        self._record_type = record_type
        self._shards: dict[Path, pl.DataFrame] = {}
        folder.mkdir(parents=True, exist_ok=True)
        for path in folder.iterdir():
            content = path.read_bytes()
            if path == self._path_for(content):
                self._shards[path] = pl.read_ipc(io.BytesIO(content))
            else:
                path.unlink()

    def frame(self) -> pl.DataFrame:
        """`KEY` and the record's fields."""
        whole = pl.concat([self._frame([], []), *self._shards.values()])
        return whole if whole[KEY].is_unique().all() else whole.unique(KEY)

    def add(self, keys: Sequence[str], records: Sequence[Any]) -> None:
        if keys:
            self._store(self._frame(keys, records))

    def keep_only(self, keys: pl.Series) -> None:
        """Erase every other entry, and merge small shards once there are many."""
        wanted = set(keys)
        small = [path for path, shard in self._shards.items() if shard.estimated_size() < _SMALL_SHARD_BYTES]
        rewritten = {path for path, shard in self._shards.items() if not wanted.issuperset(shard[KEY])}
        if len(small) > _MOST_SMALL_SHARDS:
            rewritten.update(small)
        if not rewritten:
            return
        kept = pl.concat(self._shards.pop(path) for path in rewritten).filter(pl.col(KEY).is_in(keys.implode()))
        rows = max(1, kept.height * _MERGED_SHARD_BYTES // max(1, int(kept.estimated_size())))
        for shard in kept.iter_slices(rows):
            self._store(shard.rechunk())
        for path in rewritten - self._shards.keys():
            path.unlink()

    def _frame(self, keys: Sequence[str], records: Sequence[Any]) -> pl.DataFrame:
        return to_frame(records, self._record_type).with_columns(pl.Series(KEY, keys, dtype=pl.String))

    def _store(self, shard: pl.DataFrame) -> None:
        buffer = io.BytesIO()
        # The oldest layout copies each string; newer ones share buffers, which could still hold erased text.
        shard.write_ipc(buffer, compression="lz4", compat_level=pl.CompatLevel.oldest())
        path = self._path_for(buffer.getvalue())
        write_whole(path, buffer.getvalue())
        self._shards[path] = shard

    def _path_for(self, content: bytes) -> Path:
        return self.folder / f"{hashlib.sha256(content).hexdigest()[:32]}.arrow"
