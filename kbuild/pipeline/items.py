"""From the graph to the matrix of its documents, messages, correspondents or classes."""

import hashlib
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
import polars as pl
from scipy.sparse import csr_array, hstack

from kbuild.learn.items import ItemMatrix, Mentions, inverse_frequencies, unit_sparse, weighted
from kbuild.learn.translation import Translation
from kbuild.learn.words import as_matrix, count_words, vocabulary
from kbuild.pipeline.versions import digest
from kbuild.records.code_words import STOP_WORDS, split_name
from kbuild.records.graph import Graph
from kbuild.records.items import CLASSES, CORRESPONDENTS, DOCUMENTS, MESSAGES
from kbuild.records.languages import Lexicon
from kbuild.records.mentions import word_set
from kbuild.records.wordlists import CALENDAR
from kbuild.store.reading import column_types

# All that is read of the graph, besides ids and ends.
_TEXTS = {"Document": ("name", "text", "kind", "key", "date", "language", "metadata"), "Source": ("name", "path")}
NEEDED_NODES: dict[str, dict[str, tuple[str, ...]]] = {
    DOCUMENTS: {**_TEXTS},
    MESSAGES: {**_TEXTS},
    CORRESPONDENTS: {**_TEXTS, "Correspondent": ("name", "kind", "addresses", "domain", "last")},
    CLASSES: {"Source": _TEXTS["Source"], "Code": ("name", "qualified", "kind", "unit", "summary", "language")},
}
NEEDED_RELATIONSHIPS = {
    DOCUMENTS: ("IN_SOURCE",),
    MESSAGES: ("IN_SOURCE",),
    CORRESPONDENTS: ("IN_SOURCE", "SENT", "WROTE_TO"),
    CLASSES: ("IN_SOURCE", "DEPENDS_ON"),
}
NEEDED_CONCEPTS = {"Concept": ("name", "aliases", "frequency")}
_OWN_NAME = pl.when(kind="module").then(pl.col("name").str.extract("([^./]*)$")).otherwise("name")
CODE_TEXT = pl.concat_str(_OWN_NAME, "summary", separator=" ", ignore_nulls=True)  # without the names of packages
_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(("id", "name", "kind", "key", "language"), pl.String),
    **{"date": pl.Date, "sources": pl.List(pl.String), "metadata": pl.List(pl.String)},
}
_FEW_TEXTS = 30  # up to here, a word of one text alone is kept
_LINK_WEIGHT = 0.6  # beside words, which have 1
_FILLERS = word_set("said say says mr mrs ms wrote writes fwd 回复 答复 转发 just did does")


class _Parts(NamedTuple):
    items: pl.DataFrame
    texts: pl.DataFrame  # an item's `id`, and the `text` and `language` of each of its texts
    holders: pl.DataFrame  # an item's `id`, and as `start` a node whose sources are the item's
    links: pl.DataFrame | None = None


def matrix_of(graph: Graph, of: str = DOCUMENTS, lexicon: Lexicon | None = None) -> ItemMatrix:
    """It has no rows if the graph has no such items. With a `lexicon`, its words are those of the main language."""
    parts = _parts(graph, of)
    items = _described(graph, parts)
    numbers = items.select("id").with_row_index("row")
    texts = parts.texts.join(numbers, on="id")
    translation = Translation(lexicon) if lexicon and of != CLASSES else None
    counts = _telling_words(texts, translation)
    counts = counts.with_columns(row=texts["row"].gather(counts["row"]))
    words = vocabulary(counts, 1 if items.height <= _FEW_TEXTS else 2)
    matrix = as_matrix(counts, items.height, words["stem"])
    idf = inverse_frequencies(matrix)
    features, tfidf = words.with_columns(idf=idf), weighted(matrix, idf)
    if parts.links is not None:
        links = link_features(items["id"], parts.links)
        tfidf = unit_sparse(hstack([tfidf, _LINK_WEIGHT * links], format="csr"))
        features = pl.concat([features, items.select("name", idf=pl.lit(0, pl.Float32))], how="diagonal")
    return ItemMatrix(items, features, tfidf, None, _fingerprint(items, parts, lexicon), translation)


def mentions_of(graph: Graph, of: str, matrix: ItemMatrix) -> Mentions:
    """Of the graph, this needs `NEEDED_CONCEPTS` and `MENTIONS`; for correspondents also `SENT`."""
    cells = _relationships(graph, "MENTIONS").select(id="start", stem="end")
    if of == CORRESPONDENTS:
        cells = _relationships(graph, "SENT").join(cells, left_on="end", right_on="id").select("stem", id="start")
    cells = cells.join(matrix.items.select("id").with_row_index("row"), on="id").with_columns(count=1)
    holders = cells.group_by(id="stem").agg(items=pl.col("row").n_unique())
    holders = holders.filter(pl.col("items") >= (1 if len(matrix) <= _FEW_TEXTS else 2))
    concepts = _concepts(graph).join(holders, on="id", how="semi", maintain_order="left")
    held, words = as_matrix(cells, len(matrix), concepts["id"]), matrix.tfidf_of(concepts["text"].to_list())
    return Mentions(concepts["name"], held, words, fingerprint_of_concepts(graph))


def fingerprint_of_concepts(graph: Graph) -> str:
    """That of `mentions_of`."""
    return digest(_concepts(graph).write_csv())


def _concepts(graph: Graph) -> pl.DataFrame:
    text = pl.concat_str("name", pl.col("aliases").fill_null([]).list.join("\n"), separator="\n")
    return graph.nodes["Concept"].select("id", "name", "frequency", text=text).sort("id")


def _telling_words(texts: pl.DataFrame, translation: Translation | None) -> pl.DataFrame:
    """As from `count_words`, without stop words."""
    counts = count_words(texts["text"])
    counts = counts.with_columns(language=texts["language"].fill_null("en").gather(counts["row"]))
    telling = counts.join(_stop_words(counts["language"].unique()), on=("language", "word"), how="anti")
    if not translation:
        return telling
    translated = translation.translated(telling, translation.languages_of(counts))
    return translated.join(_stop_words(pl.Series([translation.main[:2]])), on="word", how="anti")


def fingerprint_of(graph: Graph, of: str, lexicon: Lexicon | None) -> str:
    """That of `matrix_of`, at a small part of its cost."""
    parts = _parts(graph, of)
    return _fingerprint(_described(graph, parts), parts, lexicon)


def _fingerprint(items: pl.DataFrame, parts: _Parts, lexicon: Lexicon | None) -> str:
    texts = parts.texts.join(items, on="id", how="semi").select("id", "language", "text")
    hashed = hashlib.sha256(msgspec.msgpack.encode(lexicon))
    for frame in (items.select("id", "name", "key", pl.col("metadata").list.join("\n")), texts, parts.links):
        if frame is not None:
            hashed.update(frame.sort(frame.columns).write_csv().encode())
    return hashed.hexdigest()[:32]


def item_ids(graph: Graph, of: str) -> list[str]:
    """The rows that its matrix would have, at a small part of the cost."""
    return _parts(graph, of).items["id"].sort().to_list()


def link_features(ids: pl.Series, links: pl.DataFrame) -> csr_array:
    """Items by items, as TF-IDF: whom each is linked with, in either direction, and itself."""
    ends = links.select("start", "end").filter(pl.all_horizontal(pl.all().is_in(ids.implode())))
    ends = pl.concat([ends, *(ends.select(start="end", end=end) for end in ("start", "end"))])
    ends = pl.concat([ends, ends.select("start", end="start")]).unique()
    counts = as_matrix(
        ends.join(ids.to_frame("start").with_row_index("row"), on="start").select("row", stem="end", count=1),
        len(ids),
        ids,
    )
    return weighted(counts, inverse_frequencies(counts))


def _parts(graph: Graph, of: str) -> _Parts:
    if of == CLASSES:
        return _classes(_nodes(graph, of, "Code"), _relationships(graph, "DEPENDS_ON"))
    documents = _nodes(graph, of, "Document").with_columns(pl.col("kind").fill_null("document"))
    # The title says more than any other line, so it counts twice.
    texts = documents.select("id", "language", text=pl.concat_str("name", "name", "text", separator="\n"))
    if of == CORRESPONDENTS:
        sent = _relationships(graph, "SENT").select(id="start", start="end")
        people = _nodes(graph, of, "Correspondent").select(
            "id",
            "name",
            kind=pl.lit("correspondent"),
            key=pl.col("addresses").list.first(),
            date="last",
            metadata=pl.concat_list(pl.format("domain={}", "domain"), pl.format("kind={}", "kind")).list.drop_nulls(),
        )
        return _Parts(people, sent.join(texts, left_on="start", right_on="id"), sent, _relationships(graph, "WROTE_TO"))
    items = documents.filter(kind="message") if of == MESSAGES else documents
    return _Parts(items, texts, items.select("id", start="id"))


def _classes(code: pl.DataFrame, dependencies: pl.DataFrame) -> _Parts:
    """Top-level classes, and modules that do more than hold them."""
    texts = code.select(id="unit", text=CODE_TEXT)
    words = pl.Series([split_name(text) for text in texts["text"].to_list()], dtype=pl.String)
    package = pl.format("package={}", pl.col("qualified").str.extract(r"^(.+)[./#]"))
    units = (
        code.filter((pl.col("kind") != "module") | (pl.len().over("unit") > 1), pl.col("id") == pl.col("unit"))
        .with_columns(key="qualified", metadata=pl.concat_list(package).list.drop_nulls())
        .drop("language")
    )
    texts = texts.with_columns(text=words, language=pl.lit("code"))
    return _Parts(units, texts, units.select("id", start="id"), dependencies)


def _described(graph: Graph, parts: _Parts) -> pl.DataFrame:
    sources = (
        parts.holders.join(_relationships(graph, "IN_SOURCE"), on="start")
        .join(graph.nodes["Source"].select("name", "path", end="id"), on="end")
        .group_by("id")
        .agg(sources=pl.col("name").append(pl.col("path")).unique().sort())
    )
    items = pl.concat(
        [pl.DataFrame(schema=_COLUMNS), parts.items.join(sources, on="id", how="left")], how="diagonal_relaxed"
    )
    return items.select(*_COLUMNS).with_columns(pl.col("sources", "metadata").fill_null([])).sort("id")


def _nodes(graph: Graph, of: str, label: str) -> pl.DataFrame:
    """With the needed columns, also if the graph lacks the label or some of them."""
    empty = pl.DataFrame(schema=column_types(label, NEEDED_NODES[of][label]))
    return pl.concat([empty, graph.nodes.get(label, empty)], how="diagonal_relaxed").select(empty.columns)


def _relationships(graph: Graph, name: str) -> pl.DataFrame:
    empty = pl.DataFrame(schema={"start": pl.String, "end": pl.String})
    return graph.relationships.get(name, empty).select("start", "end")


def _stop_words(languages: pl.Series) -> pl.DataFrame:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    # Some of scikit-learn's are subjects.
    english = (ENGLISH_STOP_WORDS - {"bill", "fire", "interest", "system", "mill"}) | CALENDAR | _FILLERS
    rows = []
    for language in languages:
        words = english | STOP_WORDS if language == "code" else english
        if language not in ("en", "code"):
            from spacy.util import get_lang_class

            with suppress(ImportError):  # spaCy does not know the language
                words = english | get_lang_class(language).Defaults.stop_words
        rows += [(language, word) for word in words]
    return pl.DataFrame(rows, schema={"language": pl.String, "word": pl.String}, orient="row")
