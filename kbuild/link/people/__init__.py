"""The part of the graph that comes from mail, mail logs and tables of links."""

import polars as pl

from kbuild.link.documents import ids_for
from kbuild.link.people.addresses import domain_of, full_name_key
from kbuild.link.people.directory import directory
from kbuild.link.people.domains import internal_domains
from kbuild.link.people.traffic import activity, deliveries, numbered, wrote_to
from kbuild.records.curation import Curation
from kbuild.records.graph import Graph
from kbuild.records.mail import PERSON, Mail
from kbuild.records.mentions import TERM

_MOST_ADDRESSES = 100  # a robot can have a new one for each message


def with_mail(graph: Graph, mail: Mail, curation: Curation) -> Graph:
    """`graph` has the messages and attachments as documents. Add all else that is known of them."""
    authors = mail.messages.select(answers="id", answered=pl.col("author").struct["address"])
    messages = mail.messages.join(authors, on="answers", how="left", maintain_order="left")
    logged = pl.concat([mail.transactions[column].unique().cast(pl.String) for column in ("sender", "recipient")])
    people = directory(messages, logged.to_list(), curation)
    ids = ids_for("Correspondent", people["key"])
    delivered = deliveries(messages, mail.transactions, people)
    pairs = wrote_to(delivered)

    def correspondent(party: str) -> pl.Expr:
        return pl.lit(ids).gather(numbered(pl.col(party).struct["address"], people))

    described = messages.select(
        "id", "message_id", "sent_at", "thread", pl.col("automatic").replace("", None), kind=pl.lit("message")
    )
    documents = graph.nodes["Document"].drop(described.columns[1:], strict=False)
    recipients = messages.select("id", "recipients").explode("recipients")
    items = pl.concat([mail.links["start"], mail.links["end"]]).unique().sort()
    item_ids = ids_for("Item", items)
    nodes = {
        "Document": documents.join(described, on="id", how="left", maintain_order="left"),
        "Correspondent": _correspondents(people, delivered, _internal(people, pairs, mail, curation)).with_columns(ids),
        "Item": pl.DataFrame({"id": item_ids, "name": items}),
    }
    relationships = {
        "SENT": messages.select(start=correspondent("author"), end="id").drop_nulls(),
        "SENT_TO": recipients.select(
            start="id", end=correspondent("recipients"), field=pl.col("recipients").struct["field"]
        )
        .drop_nulls()
        .group_by("start", "end", maintain_order=True)
        .agg(pl.col("field").max()),  # to, before cc, before bcc
        "REPLY_TO": messages.select(start="id", end="answers").drop_nulls(),
        "ATTACHED_TO": mail.attachments.join(
            documents, left_on="start", right_on="id", how="semi", maintain_order="left"
        ),
        "WROTE_TO": pairs.with_columns(start=pl.lit(ids).gather("start"), end=pl.lit(ids).gather("end")),
        "LINKS_TO": mail.links.with_columns(pl.col("start", "end").replace_strict(items, item_ids)),
        "KNOWN_AS": _known_as(people.with_columns(ids), graph.nodes["Concept"]),
    }
    return Graph(graph.nodes | nodes, graph.relationships | relationships)


def _internal(people: pl.DataFrame, pairs: pl.DataFrame, mail: Mail, curation: Curation) -> list[str]:
    domain = pl.lit(people["domains"].list.first())
    addressed = pairs.filter("addressed").select(one=domain.gather("start"), other=domain.gather("end"))
    local = set(map(domain_of, mail.transactions.filter("local")["recipient"].unique()))
    return internal_domains(people["domains"].explode().drop_nulls().unique(), local, addressed, curation.marks)


def _correspondents(people: pl.DataFrame, delivered: pl.DataFrame, internal: list[str]) -> pl.DataFrame:
    addresses = pl.col("spellings").list.head(_MOST_ADDRESSES)
    return (
        people.with_row_index("number")
        .join(activity(delivered), on="number", how="left", maintain_order="left")
        .with_columns(
            addresses=addresses,
            aliases=pl.concat_list("name", "names", addresses).list.unique(maintain_order=True),
            domain=pl.col("domains").list.first(),
            internal=pl.col("domains").list.eval(pl.element().is_in(internal)).list.any(),
        )
    )


def _known_as(people: pl.DataFrame, concepts: pl.DataFrame) -> pl.DataFrame:
    """A person is the concept that has their full name. Namesakes share the score."""

    def by_name(nodes: pl.DataFrame, names: str, end: str) -> pl.DataFrame:
        rows = (
            nodes.select(pl.col("id").alias(end), name=names).explode("name").filter(pl.col("name").str.contains(" "))
        )
        keys = pl.Series([full_name_key(name) for name in rows["name"].to_list()], dtype=pl.String)
        return rows.with_columns(name=keys).drop_nulls()

    named = by_name(people.filter(kind=PERSON), "names", "start")
    pairs = (
        named.join(by_name(concepts.filter(pl.col("kind") != TERM), "aliases", "end"), on="name").drop("name").unique()
    )
    return pairs.with_columns(score=(1 / pl.len().over("end")).round(2)).sort("start", "end")
