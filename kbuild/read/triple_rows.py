"""Telling a table of triples by its header, and turning its rows into records."""

from collections.abc import Iterable, Mapping, Sequence

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.columns import ID_NAMES, named
from kbuild.read.fields import plain_name, short
from kbuild.records.texts import ReadOptions, Triple

KIND = "triples"
ROLES = ("subject", "predicate", "object")
_PREDICATES = ("predicate", "relation", "relationship", "property", "verb", "pred", "rel", "p", "r")
_ENDS = (("subject", "object"), ("head", "tail"), ("subj", "obj"), ("s", "o"), ("h", "t"), ("entity 1", "entity 2"),
         ("arg 1", "arg 2"))  # fmt: skip
_ENDS_OF_LINKS = (("source", "target"), ("from", "to"))  # a table of links, unless the user says otherwise
_SENTENCES = ("sentence", "evidence", "text")


def triple_columns(names: Iterable[str], options: ReadOptions) -> tuple[str, str, str] | None:
    """Return those of `names` that head the subject, the predicate and the object, if all three are there."""
    if options.text_column and options.kind != KIND:
        return None
    columns = {plain_name(name): name for name in names if len(name) < 40}
    predicate = next((columns[name] for name in _PREDICATES if name in columns), None)
    for subject, object_ in _ENDS + (_ENDS_OF_LINKS if options.kind == KIND else ()):
        if predicate and subject in columns and object_ in columns:
            return columns[subject], predicate, columns[object_]
    return None


def triples_in(
    rows: Sequence[tuple[str, Mapping[str, object]]], problems: list[str], options: ReadOptions
) -> list[Triple]:
    """Return nothing if the table is of another kind. Rows that are left out are added to `problems`."""
    names = list(dict.fromkeys(name for _, fields in rows[:100] for name in fields))
    if not (columns := triple_columns(names, options)):
        if options.kind == KIND:
            raise UnusableFileError("It is no table of triples. Name its columns subject, predicate and object.")
        return []
    limits.check_triples(len(rows))
    key = options.id_column or next(iter(named(names, ID_NAMES)), "")
    sentence = options.text_column or next(iter(named(names, _SENTENCES)), "")
    triples = []
    for number, (place, fields) in enumerate(rows, 1):
        subject, predicate, object_ = cells = [short(fields.get(column)) for column in columns]
        if all(cells):
            own_key = short(fields.get(key)) or str(number)
            triples.append(Triple(subject, predicate, object_, own_key, short(fields.get(sentence))))
        else:
            problems.append(f"{place}: It has no {ROLES[cells.index('')]}. Fill it in, or delete the row.")
    if not triples:
        raise UnusableFileError(problems[-1])
    return triples
