"""What commands report."""

from msgspec import Struct

from kbuild.records.rows import Row, Rows


class Changes(Struct, frozen=True, kw_only=True):
    """What a load did. `added`, `changed` and `removed` count nodes and relationships together."""

    extracted: int = 0  # texts that were new to the cache
    added: int = 0
    changed: int = 0
    removed: int = 0


class Status(Struct, frozen=True, kw_only=True):
    complete: bool
    counts: dict[str, int]  # documents, concepts, statements, facts, associations
    sources: Rows  # source, files, documents, duplicates, skipped, missing
    skipped: Rows  # path, cause
    learned: Rows  # result, size, stale, command


class LoadReport(Struct, frozen=True, kw_only=True):
    changes: Changes
    status: Status


class CorrespondentPage(Struct, frozen=True, kw_only=True):
    person: Row
    contacts: Rows
    subjects: Rows
    messages: Rows
    said: Rows  # what documents and other people's messages say of them
    topics: Rows


class ConceptPage(Struct, frozen=True, kw_only=True):
    concept: Row
    facts: Rows
    associates: Rows
    topics: Rows  # of the documents that mention it
    documents: Rows
    code: Rows
    mail: CorrespondentPage | None = None  # of the one correspondent with the concept's name


class ServerInfo(Struct, frozen=True, kw_only=True):
    """What an application needs to connect. The password of the user's own server is never given."""

    private: bool
    running: bool
    uri: str | None = None
    user: str
    password: str | None = None
    password_file: str | None = None
    database: str | None
    browser: str | None = None


class BrowserLink(Struct, frozen=True, kw_only=True):
    url: str
    user: str
    password: str | None  # None for the user's own server, whose page lasts only until the knowledge base is closed
