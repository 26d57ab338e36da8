"""From copies to messages, and from messages to threads."""

from datetime import datetime, timedelta
from typing import NamedTuple

import polars as pl
from scipy.cluster.hierarchy import DisjointSet

from kbuild.link.documents import ids_for
from kbuild.records.mail import bare_subject

_LONGEST_SILENCE = timedelta(days=30)  # before a reply that is known by its subject alone


def identified(copies: pl.DataFrame) -> pl.DataFrame:
    """Add `identity`, which the copies of one message share, and `sent_at`, `day`, `topic` and `prefixed`."""
    subjects = [bare_subject(subject) for subject in copies["subject"].to_list()]
    copies = copies.with_columns(
        sent_at=pl.col("sent").str.to_datetime("%FT%T%:z", time_unit="us", time_zone="UTC", strict=False),
        day=pl.col("sent").str.head(10).str.to_date("%F"),
        topic=pl.Series([topic for topic, _ in subjects], dtype=pl.String),
        prefixed=pl.Series([prefixed for _, prefixed in subjects], dtype=pl.Boolean),
    ).sort("sent_at", "topic", "path", nulls_last=True, maintain_order=True)
    # Some programs give every message the same id.
    is_other = pl.all_horizontal(
        pl.col(name) != pl.col(name).first().over("message_id") for name in ("sent_at", "topic")
    )
    return copies.with_columns(
        identity=pl.concat_str("message_id", pl.when(is_other).then("sent"), separator=" ", ignore_nulls=True)
    )


def distinct_messages(copies: pl.DataFrame) -> pl.DataFrame:
    """One row an `identity`, in order of time, with its node's `id`, `thread` and the `id` that it `answers`.

    Copies differ: the sender's has Bcc, and a list's has a footer and perhaps no attachments or true author.
    """
    has_address = pl.col("author").struct["address"].str.contains("@").fill_null(False)
    best_first = copies.sort(
        ~has_address, pl.col("text") == "", pl.col("mailing_list") != "", "text", "subject", maintain_order=True
    )
    messages = (
        best_first.group_by("identity", maintain_order=True)
        .agg(
            pl.col("message_id", "author", "sender", "subject", "topic", "prefixed", "sent", "sent_at", "day").first(),
            pl.col("text", "parent", "ancestors").first(),
            pl.col("mailing_list", "automatic").max(),
            pl.col("recipients").explode().drop_nulls().unique(maintain_order=True),
        )
        .sort("sent_at", "identity", nulls_last=True)
    )
    ids = message_node_ids(messages["identity"])
    answers, threads = _threads(messages)
    return messages.with_columns(ids, answers=ids.gather(answers), thread=ids.gather(threads))


def document_identity(identity: pl.Expr) -> pl.Expr:
    """No text holds a null character, so no other document has this identity."""
    return "\0" + identity


def message_node_ids(identities: pl.Series) -> pl.Series:
    return ids_for("Document", pl.select(document_identity(pl.lit(identities))).to_series())


class _Earlier(NamedTuple):
    row: int
    sent_at: datetime


def _threads(messages: pl.DataFrame) -> tuple[pl.Series, pl.Series]:
    """For each message, the row of its nearest ancestor that is present, and the first row of its thread."""
    identities = messages["identity"].to_list()
    rows = {identity: row for row, identity in enumerate(identities)}
    threads, replies = DisjointSet(identities), DisjointSet(identities)
    latest: dict[tuple[str, str], _Earlier] = {}  # by topic and by a party to it
    parents: list[int | None] = []
    columns = messages.select(
        "ancestors",
        pl.col("topic").str.to_lowercase(),
        "prefixed",
        "sent_at",
        pl.col("author").struct["address"],
        pl.col("recipients").list.eval(pl.element().struct["address"]),
        "mailing_list",
    )
    for row, (ancestors, topic, prefixed, sent_at, author, recipients, mailing_list) in enumerate(columns.iter_rows()):
        identity = identities[row]
        parent = next((rows[ancestor] for ancestor in ancestors if ancestor in rows), None)
        if topic and sent_at:
            # An archive that shows no recipients is that of one list.
            forum = [mailing_list] if mailing_list or not recipients else []
            earlier = next((latest[topic, party] for party in (author, *forum) if (topic, party) in latest), None)
            if prefixed and not ancestors and earlier and sent_at - earlier.sent_at <= _LONGEST_SILENCE:
                parent = earlier.row
            latest.update(((topic, party), _Earlier(row, sent_at)) for party in (*recipients, *forum))
        if parent is not None and replies.connected(identities[parent], identity):
            parent = None  # it would close a circle
        if parent is not None:
            replies.merge(identity, identities[parent])
            threads.merge(identity, identities[parent])
        for ancestor in ancestors:
            threads.add(ancestor)
            threads.merge(identity, ancestor)
        parents.append(parent)
    firsts: dict[str, int] = {}
    for row in sorted(range(len(identities)), key=lambda row: parents[row] is not None):
        firsts.setdefault(threads[identities[row]], row)
    starts = [firsts[threads[identity]] for identity in identities]
    return pl.Series(parents, dtype=pl.UInt32), pl.Series(starts, dtype=pl.UInt32)
