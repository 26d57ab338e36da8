"""Mail and logs as rows, with no database and no cache."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from pathlib import Path

import polars as pl

from kbuild.errors import UnusableFileError
from kbuild.link.people.messages import distinct_messages, identified
from kbuild.pipeline.inventory import printable
from kbuild.pipeline.mail_cache import pieces_of
from kbuild.pipeline.mail_letters import read_mail_piece
from kbuild.progress import Progress
from kbuild.read import walk
from kbuild.read.mail import logs
from kbuild.read.mail.detection import mail_kind
from kbuild.records.columns import to_frame
from kbuild.records.mail import EML, LOG, MBOX, MSG, Message
from kbuild.records.rows import Rows


def message_rows(paths: Sequence[Path], progress: Progress) -> Rows:
    frames = []
    for path, kind in _files(paths, (MBOX, EML, MSG), "mail", progress):
        problems: Counter[str] = Counter()
        for piece in _sound_pieces(path, kind, progress):
            reading = read_mail_piece(piece, kind, attachments=False)
            frames.append(to_frame(reading.messages, Message).with_columns(path=pl.lit(printable(path))))
            problems.update(reading.problems)
        for problem, count in problems.items():
            progress.notice(f"{path}: In {count} message(s): {problem}")
    messages = distinct_messages(identified(pl.concat(frames)))

    def message_id(node: str) -> pl.Expr:
        return pl.col(node).replace_strict(messages["id"], messages["message_id"], default=None)

    table = messages.select(
        "message_id",
        author=pl.col("author").struct["address"],
        parent="parent",
        name=pl.col("author").struct["name"],
        sender="sender",
        recipients=pl.col("recipients").list.eval(pl.element().struct["address"]).list.unique(maintain_order=True),
        time="sent",
        subject="subject",
        answers=message_id("answers"),
        thread=message_id("thread"),
        list=pl.col("mailing_list").replace("", None),
        automatic=pl.col("automatic").replace("", None),
        text="text",
    )
    return Rows(table.columns, table.iter_rows(named=True))


def read_transactions(paths: Sequence[Path], year: int | None, progress: Progress) -> pl.DataFrame:
    files = [
        logs.LogFile(
            printable(path),
            date.fromtimestamp(path.stat().st_mtime),
            year,
            map(logs.read_piece, _sound_pieces(path, kind, progress)),
        )
        for path, kind in _files(paths, (LOG,), "log of Postfix or Amavis", progress)
    ]
    return logs.transactions(files, progress)


def transaction_table(paths: Sequence[Path], year: int | None, progress: Progress) -> pl.DataFrame:
    found = read_transactions(paths, year, progress).sort("time", maintain_order=True)
    zones = {
        minutes: f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"
        for minutes in found["offset"].drop_nulls().unique()
    }
    zone = pl.col("offset").replace_strict(zones, default=None, return_dtype=pl.String)
    time = pl.concat_str(pl.col("time").dt.strftime("%FT%T"), zone, ignore_nulls=True)
    return found.select(time, "message_id", pl.col("sender", "recipient").cast(pl.String))


def _files(paths: Sequence[Path], kinds: Collection[str], what: str, progress: Progress) -> list[tuple[Path, str]]:
    files: dict[Path, tuple[Path, str]] = {}
    for root in paths:
        found, skipped = walk(root, [])
        for path in found:
            if (kind := mail_kind(path, None)) and kind in kinds:
                files.setdefault(path.resolve(), (path, kind))
            else:
                skipped.append((path, f"It holds no {what}."))
        for path, cause in skipped if len(found) > 1 or len(paths) > 1 or not found else ():
            progress.notice(f"{path}: {cause}")
    if not files:
        raise UnusableFileError(f"There is no {what} in {', '.join(map(str, paths))}. docs/mail.md lists the formats.")
    return list(files.values())


def _sound_pieces(path: Path, kind: str, progress: Progress) -> Iterator[bytes]:
    try:
        yield from pieces_of(path, kind)
    except UnusableFileError as error:
        progress.notice(f"{path}: {error}")
