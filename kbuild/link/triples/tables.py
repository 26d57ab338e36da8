"""What tables of triples say."""

import re
from collections.abc import Iterable, Mapping

from pyoxigraph import NamedNode

from kbuild.link.triples.terms import local_name, words_of
from kbuild.records.entities import INDIVIDUAL, Claim, Entity, Knowledge
from kbuild.records.mentions import word_set
from kbuild.records.wordlists import CALENDAR, UNITS

_VALUE_WORDS = CALENDAR | UNITS | word_set("st nd rd th t z")
_IS_A = word_set(
    "isa isan subclassof subclass instanceof type rdftype rdfssubclassof broader skosbroader kindof typeof"
)

Row = tuple[str, str, str, str]  # subject, predicate, object and sentence


def knowledge_in_tables(tables: Mapping[int, Iterable[Row]]) -> Knowledge:
    """Names that differ only in case are one. A figure or a date is a value, unless it is also a subject."""
    rows = [(dataset, *row) for dataset, table in tables.items() for row in table]
    subjects = {row[1] for row in rows}
    entities: dict[str, Entity] = {}
    identities: dict[str, str] = {}

    def identity(cell: str, dataset: int) -> str:
        if cell not in identities:
            iri = cell if _is_iri(cell) else None
            name = words_of(local_name(cell)) if iri else cell
            spaced = " ".join(name.replace("_", " ").split()) or name
            identities[cell] = key = iri or f" {spaced.casefold()}"  # no IRI opens with a space
            entities.setdefault(key, Entity(key, tuple(dict.fromkeys([name, spaced])), INDIVIDUAL, dataset, iri=iri))
        return identities[cell]

    predicates = {
        cell: (words_of(local_name(cell)) if _is_iri(cell) else cell).lower() for cell in {row[2] for row in rows}
    }
    is_a = {cell for cell, predicate in predicates.items() if re.sub(r"[\W_]", "", predicate) in _IS_A}
    claims, broader = [], []
    for dataset, subject, predicate, object_, sentence in rows:
        start = identity(subject, dataset)
        end = None if object_ not in subjects and _is_value(object_) else identity(object_, dataset)
        claims.append(Claim(dataset, start, predicates[predicate], end, None if end else object_, sentence or None))
        if end and predicate in is_a:
            broader.append((dataset, start, end))
    return Knowledge(list(entities.values()), claims, broader)


def _is_iri(cell: str) -> bool:
    try:
        return cell.startswith(("http://", "https://")) and bool(NamedNode(cell))
    except ValueError:
        return False


def _is_value(cell: str) -> bool:
    words = re.findall(r"[^\W\d_]+", cell.lower())
    if re.match(r"[^\W\d_]+\W?\d+$", cell) and words[0] not in CALENDAR:  # a code, such as T4 or M25
        return False
    has_figure = any(map(str.isdigit, cell))
    is_amount = has_figure and all(_VALUE_WORDS & {word, word.removesuffix("s")} for word in words)
    return is_amount or cell.lower() in ("true", "false")
