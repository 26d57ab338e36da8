"""Learned groups as `Topic` nodes. Names and keywords come from what the graph holds now."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from kbuild.records.graph import Graph, node_id
from kbuild.records.topics import CODE, Topic, unrepeated

_CENTRAL = 5
_KEYWORDS = 8
_IN_NAME = 3


class Grouping(NamedTuple):
    network: str
    root: Topic
    members: pl.DataFrame  # `id` and `name`


class _Placed(NamedTuple):
    id: str
    parent: str | None
    key: str
    level: int
    topic: Topic


def with_groupings(graph: Graph, groupings: Sequence[Grouping]) -> Graph:
    nodes, memberships = zip(*(_frames(graph, grouping) for grouping in groupings), strict=True)
    topics = pl.concat(nodes)
    relationships = {
        "SUBTOPIC_OF": topics.select(start="id", end="parent").drop_nulls(),
        "IN_TOPIC": pl.concat(memberships),
    }
    return graph.plus(nodes={"Topic": topics}, relationships=relationships)


def _frames(graph: Graph, grouping: Grouping) -> tuple[pl.DataFrame, pl.DataFrame]:
    placed = list(_walk(grouping.root, grouping.network, (), None))
    names = dict(grouping.members.select("id", "name").iter_rows())
    topics = pl.DataFrame(
        [
            (*place[:4], list(place.topic.all_members()), [names[member] for member in _central(place.topic)])
            for place in placed
        ],
        schema=["id", "parent", "key", "level", "member", "central"],
        schema_overrides={"parent": pl.String},
        orient="row",
    ).with_row_index("position")
    memberships = pl.DataFrame(
        [(member, place.id, score) for place in placed for member, score in place.topic.members.items()],
        schema=["start", "end", "score"],
        orient="row",
    )
    # A module goes by the last part of its dotted name.
    short = pl.element().str.extract(r"([^./]*)$") if grouping.network == CODE else pl.element()
    leaders = pl.col("central").list.eval(short).list.unique(maintain_order=True).list.head(_IN_NAME).list.join(", ")
    subjects = pl.coalesce("distinctive", "keywords").map_elements(
        lambda words: ", ".join(unrepeated(words)[:_IN_NAME]), pl.String
    )
    name = pl.concat_str(leaders, subjects, separator=": ", ignore_nulls=True)
    topics = topics.join(_keywords(graph, topics), on="id", how="left", maintain_order="left").with_columns(
        name=pl.when(level=0).then(pl.lit(f"All {grouping.network}")).otherwise(name),
        network=pl.lit(grouping.network),
        size=pl.col("member").list.len(),
        edited=False,
    )
    return topics.drop("member"), memberships


def _walk(topic: Topic, network: str, path: tuple[int, ...], parent: str | None) -> Iterator[_Placed]:
    """Parents first. An id lasts through a new learning as long as the topic's first member and level do."""
    identity = node_id("Topic", f"{network}\n{len(path)}\n{_central(topic)[0] if path else ''}")
    yield _Placed(identity, parent, f"{network}/{'.'.join(map(str, path)) or 'all'}", len(path), topic)
    for number, subtopic in enumerate(_largest_first(topic.subtopics), 1):
        yield from _walk(subtopic, network, (*path, number), identity)


def _largest_first(topics: list[Topic]) -> list[Topic]:
    return sorted(topics, key=lambda topic: (-len(members := list(topic.all_members())), min(members)))


def _central(topic: Topic) -> list[str]:
    """Its best members; for a parent, the best of each subtopic in turn."""
    lists = [sorted(topic.members, key=lambda member: (-topic.members[member], member))]
    lists += map(_central, _largest_first(topic.subtopics)[:_CENTRAL])
    return [members[rank] for rank in range(_CENTRAL) for members in lists if rank < len(members)][:_CENTRAL]


def _keywords(graph: Graph, topics: pl.DataFrame) -> pl.DataFrame:
    """For each topic's `id`, what its texts are about, and what they have more than its siblings' texts.

    The texts are the messages that its members sent, or the members themselves.
    """
    texts = topics.select("id", "parent", "member").explode("member")
    if (sent := graph.relationships.get("SENT")) is not None:
        texts = texts.join(sent.select(member="start", text="end"), on="member", how="left")
    texts = texts.select("id", "parent", text=pl.coalesce(pl.col("^text$"), "member"))
    subjects = graph.nodes["Concept"].filter(pl.col("kind") != "person").select(end="id", word="name")
    mentions = graph.relationships["MENTIONS"].join(subjects, on="end").select("word", text="start").unique()
    texts = texts.join(mentions, on="text", how="semi").with_columns(total=pl.len().over("id").cast(pl.Int64))
    counts = (
        texts.join(mentions, on="text").group_by("id", "parent", "total", "word").agg(count=pl.len().cast(pl.Int64))
    )
    everywhere = counts.filter(pl.col("parent").is_null()).select(
        "word", rarity=(pl.col("total") / pl.col("count")).log1p()
    )
    around = counts.select("word", parent="id", around="count", around_total="total")
    share = pl.col("count") / pl.col("total")
    elsewhere = (pl.col("around") - pl.col("count") + 0.5) / (pl.col("around_total") - pl.col("total") + 1)
    scored = (
        # One text's word is no subject of a group that has others.
        counts.filter(pl.col("count") >= pl.col("count").max().over("id").clip(upper_bound=2))
        .join(everywhere, on="word")
        .join(around, on=("parent", "word"), how="left")
        .with_columns(keywords=share * pl.col("rarity"), distinctive=share * (share / elsewhere).log())
    )

    def best(score: str) -> pl.Expr:
        words = pl.col("word").filter(pl.col(score) > 0)
        return words.sort_by(-pl.col(score).filter(pl.col(score) > 0), words).head(_KEYWORDS).alias(score)

    found = scored.group_by("id").agg(best("keywords"), best("distinctive"))
    return found.with_columns(pl.when(pl.col("distinctive").list.len() > 0).then("distinctive"))
