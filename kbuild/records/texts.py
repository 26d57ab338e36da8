"""What reading a file gives."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct


class Text(Struct, frozen=True, kw_only=True):
    """One text-bearing record: a file, or a row of a table of documents.

    `text` is tidy: one line a paragraph, a blank line between paragraphs. All offsets count characters of it.
    """

    text: str
    title: str = ""  # empty when the content names none; the file's name then stands in
    key: str = ""  # tells the records of one file apart: the id column, else the row number
    day: date | None = None
    metadata: tuple[str, ...] = ()  # "column=value", one entry a value
    pages: tuple[int, ...] = ()  # the offset at which each page starts
    identity: str = ""  # of a message, which is one document whatever other record has the same text


class Triple(Struct, frozen=True):
    """One row of a table of triples, in its own words."""

    subject: str
    predicate: str
    object: str
    key: str = ""  # the id column, else the row number
    sentence: str = ""


class Reading(Struct, frozen=True, kw_only=True):
    """The records of one file. It depends on the file's bytes, its suffixes and the options alone, so it is cached."""

    texts: list[Text]
    problems: list[str] = []  # parts that were left out, each with its place, cause and cure
    outline: str = ""  # of a source file: its `Outline` as JSON
    mail_kind: str = ""  # of mail, a log or a table of links, which are read in pieces afterwards
    triples: list[Triple] = []  # of a table of triples
    rdf: str = ""  # of an RDF file: its distinct triples as N-Triples, with blank nodes numbered in order


class ReadOptions(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The user's answers where a file is ambiguous. Whatever is None is found out from the file."""

    kind: str | None = None
    text_column: str | None = None
    title_column: str | None = None
    id_column: str | None = None
    date_column: str | None = None
    day_first: bool | None = None
    encoding: str | None = None
    year: Annotated[int, Meta(ge=1970, le=9000)] | None = None  # in which a log without years begins
