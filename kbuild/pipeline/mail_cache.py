"""Mail, logs and tables of links, read piece by piece. A piece that was read before costs only its hash."""

import hashlib
import io
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
from msgspec import Struct

from kbuild.errors import UnusableFileError
from kbuild.files import write_whole
from kbuild.pipeline.cache import KEY, Cache
from kbuild.pipeline.mail_letters import read_mail_piece
from kbuild.pipeline.workers import batched, map_batches
from kbuild.progress import Advance
from kbuild.read import content
from kbuild.read.folders import unreadable
from kbuild.read.mail import log_lines, logs, mbox, streams
from kbuild.read.mail.links import read_links
from kbuild.records.mail import LINKS, LOG, MBOX, MailReading
from kbuild.records.texts import ReadOptions

_BATCH_BYTES = 16_000_000
_WAITING_BYTES = 200_000_000  # of mail that is held for the workers
_Job = tuple[str, str, bytes]  # key, kind and piece


class MailFile(NamedTuple):
    key: str
    kind: str
    path: Path
    options: ReadOptions


class Contents(Struct, kw_only=True):
    """What one file consists of."""

    pieces: list[str]  # their keys
    problems: list[str]
    written: date


def pieces_of(path: Path, kind: str) -> Iterator[bytes]:
    if kind == MBOX:
        yield from streams.pieces(path, mbox.PIECE_BYTES, mbox.next_separator)
    elif kind == LOG:
        yield from streams.pieces(path, log_lines.PIECE_BYTES, log_lines.next_quiet_line)
    else:
        yield b"".join(streams.pieces(path, 0, lambda data, position: None))


class _CompactCache(Cache):
    """A frame that is fresh from records holds on to buffers many times its size, which adds up over a large mbox."""

    def _frame(self, keys: Sequence[str], records: Sequence[Any]) -> pl.DataFrame:
        buffer = io.BytesIO()
        super()._frame(keys, records).write_ipc(buffer, compression="lz4", compat_level=pl.CompatLevel.oldest())
        return pl.read_ipc(io.BytesIO(buffer.getvalue()))


class MailCache:
    """Messages are kept like other records. The events of logs are too many to hold, so they stay on disk."""

    def __init__(self, folder: Path) -> None:
        self._contents = Cache(folder / "contents", Contents)
        self._readings = _CompactCache(folder / "messages", MailReading)
        self._folder = folder / "frames"
        self._folder.mkdir(exist_ok=True)
        self._frames: dict[str, Path] = {}
        for path in self._folder.iterdir():
            if path == self._path_for(path.stem.partition("-")[0], path.read_bytes()):
                self._frames[path.stem.partition("-")[0]] = path
            else:
                path.unlink()
        self._known = {*self._frames, *self._readings.frame()[KEY]}
        self._waiting: list[_Job] = []
        self._waiting_bytes = 0

    def lacking(self, files: Sequence[MailFile]) -> list[MailFile]:
        whole = {key for key, pieces in self.contents().select(KEY, "pieces").rows() if self._known.issuperset(pieces)}
        return list({file.key: file for file in files if file.key not in whole}.values())

    def read(self, files: Sequence[MailFile], advance: Advance) -> None:
        keys = pl.Series([file.key for file in files], dtype=pl.String)
        self._contents.keep_only(self.contents().filter(~pl.col(KEY).is_in(keys.implode()))[KEY])
        contents = []
        for file in files:
            contents.append(self._read(file))
            advance(1)
        self._read_waiting()
        self._contents.add(keys.to_list(), contents)

    def contents(self) -> pl.DataFrame:
        return self._contents.frame()

    def readings(self) -> pl.DataFrame:
        return self._readings.frame()

    def frame(self, key: str) -> pl.DataFrame:
        return pl.read_parquet(io.BytesIO(self._frames[key].read_bytes()))

    def keep_only(self, keys: pl.Series) -> None:
        self._contents.keep_only(keys)
        pieces = self.contents()["pieces"].explode().drop_nulls()
        self._readings.keep_only(pieces)
        for key in self._frames.keys() - set(pieces):
            self._frames.pop(key).unlink()

    def _read(self, file: MailFile) -> Contents:
        contents = Contents(pieces=[], problems=[], written=date.min)
        try:
            contents.written = date.fromtimestamp(file.path.stat().st_mtime)
            if file.kind == LINKS:
                links, contents.problems = read_links(content.load(file.path), file.options)
                self._store(file.key, links)
                contents.pieces.append(file.key)
                return contents
            for piece in pieces_of(file.path, file.kind):
                key = file.kind + hashlib.sha256(piece).hexdigest()[:32]
                contents.pieces.append(key)
                if key not in self._known:
                    self._add(key, file.kind, piece)
        except UnusableFileError as error:
            contents.problems.append(str(error))
        except OSError as error:
            if error.filename != str(file.path):
                raise
            contents.problems.append(unreadable(error))
        return contents

    def _add(self, key: str, kind: str, piece: bytes) -> None:
        self._known.add(key)
        if kind == LOG:
            self._store(key, logs.read_piece(piece))
            return
        self._waiting.append((key, kind, piece))
        self._waiting_bytes += len(piece)
        if self._waiting_bytes > _WAITING_BYTES:
            self._read_waiting()

    def _read_waiting(self) -> None:
        batches = batched(self._waiting, lambda job: len(job[2]), _BATCH_BYTES)
        for batch, readings in map_batches(_read_batch, batches, _crashed):
            self._readings.add([key for key, _, _ in batch], readings)
        self._waiting, self._waiting_bytes = [], 0

    def _store(self, key: str, frame: pl.DataFrame) -> None:
        buffer = io.BytesIO()
        frame.write_parquet(buffer, compression="lz4", statistics=False)
        self._frames[key] = self._path_for(key, buffer.getvalue())
        write_whole(self._frames[key], buffer.getvalue())

    def _path_for(self, key: str, content: bytes) -> Path:
        return self._folder / f"{key}-{hashlib.sha256(content).hexdigest()[:32]}.parquet"


def _read_batch(jobs: list[_Job]) -> list[MailReading]:
    return [read_mail_piece(piece, kind) for _, kind, piece in jobs]


def _crashed(job: _Job) -> MailReading:
    reading = read_mail_piece(job[2], job[1], attachments=False)
    reading.problems.append("Reading an attachment crashed, so those of the messages near it were skipped too.")
    return reading
