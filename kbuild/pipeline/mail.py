"""From the files of mail, logs and links to records for linking."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from kbuild.link.documents import ids_for
from kbuild.link.people.messages import distinct_messages, document_identity, identified, message_node_ids
from kbuild.pipeline.cache import KEY
from kbuild.pipeline.inventory import Listing, lost_source_error, printable
from kbuild.pipeline.mail_cache import MailCache, MailFile
from kbuild.progress import Progress
from kbuild.read.mail.links import LINK_COLUMNS, summed
from kbuild.read.mail.logs import LogFile, transactions
from kbuild.records.mail import LINKS, LOG, Mail

_NOTHING_FOUND = {
    LOG: "It shows no mail delivered by Postfix or Amavis. Load the logs of those, or leave it out.",
    LINKS: "It holds no links. Add some, or leave it out.",
}
_NO_MESSAGES = "It holds no messages. Export the mail again, or leave it out."


def read_mail(
    files: pl.DataFrame, listings: list[Listing], folder: Path, progress: Progress
) -> tuple[pl.DataFrame, Mail]:
    """`files` with the messages and attachments of its mail as `texts`, and all else that the mail holds."""
    places = {printable(file.path): (file.path, listing) for listing in listings for file in listing.files}
    wanted = files.filter(pl.col("mail_kind") != "").select("path", KEY, "mail_kind")
    mail_files = [
        MailFile(key, kind, places[path][0], places[path][1].source.read_options) for path, key, kind in wanted.rows()
    ]
    cache = MailCache(folder)
    lacking = cache.lacking(mail_files)
    for file in lacking:
        if (listing := places[printable(file.path)][1]).missing:
            raise lost_source_error(listing.source)
    with progress.task("Reading mail", total=len(lacking)) as advance:
        cache.read(lacking, advance)
    cache.keep_only(wanted[KEY])

    contents = wanted.join(cache.contents(), on=KEY, maintain_order="left")
    readings = (
        contents.select("path", pl.col("pieces").alias(KEY))
        .explode(KEY)
        .join(cache.readings(), on=KEY, maintain_order="left")
    )
    copies = identified(readings.select("path", "messages").explode("messages").drop_nulls().unnest("messages"))
    messages = distinct_messages(copies)
    attached = (
        copies.select("path", message="identity", sent_on="day", texts="attachments")
        .explode("texts")
        .drop_nulls("texts")
        .unnest("texts")
    )

    filled = set(copies["path"])

    def frames(path: str, pieces: list[str]) -> Iterator[pl.DataFrame]:
        for frame in map(cache.frame, pieces):
            if frame.height:
                filled.add(path)
            yield frame

    # A copy of a file adds nothing.
    distinct = (
        contents.unique("pieces", keep="first", maintain_order=True)
        .select("mail_kind", "path", "pieces", "written")
        .rows()
    )
    logs = [
        LogFile(path, written, places[path][1].source.read_options.year, frames(path, pieces))
        for kind, path, pieces, written in distinct
        if kind == LOG
    ]
    links = [frame for kind, path, pieces, _ in distinct if kind == LINKS for frame in frames(path, pieces)]
    mail = Mail(
        messages=messages,
        attachments=pl.DataFrame(
            {"start": ids_for("Document", attached["text"]), "end": message_node_ids(attached["message"])}
        ).unique(maintain_order=True),
        transactions=transactions(logs, progress),
        links=summed(pl.concat([pl.DataFrame(schema=LINK_COLUMNS), *links])),
    )
    contents = contents.with_columns(used=pl.col("path").is_in(filled).any().over(pl.col("pieces").list.join("")))
    found = _outcomes(contents, readings).join(
        _texts(copies, messages, attached, files.schema["texts"]), on="path", how="left"
    )
    return files.update(found, on="path"), mail


def _texts(
    copies: pl.DataFrame, messages: pl.DataFrame, attached: pl.DataFrame, list_type: pl.DataType
) -> pl.DataFrame:
    """Each `path` with its `texts`. Every copy of a message has the text of the best one."""
    on_list = pl.when(pl.col("mailing_list") != "").then("list=" + pl.col("mailing_list"))
    bodies = (
        copies.select("path", "identity", "labels")
        .join(messages, on="identity", maintain_order="left")
        .select(
            "path",
            "text",
            "day",
            title=pl.col("subject").replace("", "(no subject)"),
            key="message_id",
            metadata=pl.concat_list(pl.col("labels").list.eval("label=" + pl.element()), on_list).list.drop_nulls(),
            pages=pl.lit([], pl.List(pl.Int32)),
            identity=document_identity(pl.col("identity")),
        )
    )
    files = attached.with_columns(day=pl.coalesce("day", "sent_on"), key=pl.format("{}/{}", "message", "key"))
    fields = pl.Series(dtype=list_type).explode().struct.fields
    texts = pl.concat([bodies, files.select(bodies.columns)]).unique(
        ["path", "key", "identity", "metadata"], maintain_order=True
    )
    return texts.group_by("path", maintain_order=True).agg(texts=pl.struct(fields))


def _outcomes(contents: pl.DataFrame, readings: pl.DataFrame) -> pl.DataFrame:
    """Each `path` with its `problems`, and with no `mail_kind` if it gave nothing."""
    counted = (
        readings.select("path", "problems")
        .explode("problems")
        .drop_nulls()
        .group_by("path", "problems", maintain_order=True)
        .len()
        .group_by("path", maintain_order=True)
        .agg(
            inner=pl.when(pl.col("len") > 1)
            .then(pl.format("In {} messages: {}", "len", "problems"))
            .otherwise("problems")
        )
    )
    problems = pl.concat_list("problems", pl.col("inner").fill_null([]))
    nothing = pl.concat_list(pl.col("mail_kind").replace_strict(_NOTHING_FOUND, default=_NO_MESSAGES))
    return contents.join(counted, on="path", how="left").select(
        "path",
        mail_kind=pl.when("used").then("mail_kind").otherwise(pl.lit("")),
        problems=pl.when(pl.col("used") | (problems.list.len() > 0)).then(problems).otherwise(nothing),
    )
