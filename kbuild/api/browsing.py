"""Questions about the graph. Each is answered in the database, by a query of the library."""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

from kbuild.api.code import code_meant, code_page
from kbuild.api.commands import Commands, Filters
from kbuild.api.loading import PathLike
from kbuild.api.topic_names import topic_meant
from kbuild.api.types import predicates_like
from kbuild.errors import NameNotResolvedError, UsageError
from kbuild.records.code import CodePage
from kbuild.records.ontology import TopicPage
from kbuild.records.reports import ConceptPage, CorrespondentPage
from kbuild.records.rows import ALL_ROWS, Rows
from kbuild.store.library import export_library, library, named_query
from kbuild.store.runner import Runner, described


class Browsing(Commands):
    def show(self, name: str, **filters: Unpack[Filters]) -> ConceptPage | CorrespondentPage | CodePage | TopicPage:
        """All about a concept, topic, correspondent or piece of code. `limit` (10) holds for each list."""
        runner = self._folder.runner()
        if filters.get("limit") is None:
            filters["limit"] = 10
        if topic := topic_meant(runner, name, self._folder.progress):
            return _topic_page(runner, topic, filters)
        if code := code_meant(runner, name):
            return code_page(runner, code, filters)
        try:
            arguments = {**filters, "concept": runner.concept_id(name)}
        except NameNotResolvedError:
            if not runner.means_correspondent(name):
                raise
            return _correspondent_page(runner, runner.correspondent_id(name), filters)
        found = runner.run("concept", **{**arguments, "limit": None})
        if not found:
            raise NameNotResolvedError(f"No concept has the id {name}. Give its name.", [])
        if others := [described(row) for row in runner.lookup(name) if row["id"] != arguments["concept"]]:
            self._folder.progress.notice(f"Also called so: {'; '.join(others)}. `kbuild curate same` joins names.")
        namesakes = runner.run("known-as", concept=arguments["concept"]) if found[0]["kind"] != "term" else []
        return ConceptPage(
            concept=found[0],
            facts=runner.run("facts", **arguments),
            associates=runner.run("related", **arguments),
            documents=runner.run("documents", **arguments),
            topics=runner.run("topics-of", node=arguments["concept"], **filters),
            code=runner.run("code-about", **{key: arguments.get(key) for key in ("concept", "source", "limit")}),
            mail=_correspondent_page(runner, namesakes[0]["id"], filters) if len(namesakes) == 1 else None,
        )

    def facts(
        self,
        name: str | None = None,
        *,
        subject: str | None = None,
        predicate: str | None = None,
        object: str | None = None,
        like: str | None = None,
        statements: bool = False,
        **filters: Unpack[Filters],
    ) -> Rows:
        """Facts with `name` at either end, or with the given parts, each with a sentence that asserts it.

        `like` keeps the predicates of one group of `learn types`: give one of them, or the group's key.
        With `statements`, all that sentences say instead: also what they deny or hedge, and amounts and dates.
        """
        query = "statements" if statements else "facts"
        ends = {"concept": name, "subject": subject, "object": object}
        runner = self._folder.runner()
        group = None if like is None else predicates_like(runner, like)
        rows = runner.run(query, predicate=predicate, predicates=group, **ends, **filters)
        if not rows and predicate and not runner.run("statements", predicate=predicate, limit=1):
            self._folder.progress.notice(_no_such_predicate(runner, predicate))
        return rows

    def query_text(self, name: str) -> str:
        """The file of a library query, for use in an application."""
        return named_query(name).text

    def export_queries(self, path: PathLike) -> None:
        """Copy the library into a new folder, or into a .zip that Neo4j Browser takes as favourites."""
        export_library(Path(path))

    def query(
        self,
        name: str | None = None,
        parameters: Mapping[str, Any] | None = None,
        *,
        cypher: str | None = None,
        write: bool = False,
        **filters: Unpack[Filters],
    ) -> Rows:
        """Run the library's query `name`, or your own `cypher`, which is read-only unless `write`.

        With neither, list the library. Your own Cypher gets `parameters` as they are.
        """
        arguments = {**(parameters or {}), **{key: value for key, value in filters.items() if value is not None}}
        if name and cypher is not None:
            raise UsageError("Give the name of a library query or your own Cypher, not both.")
        if cypher is not None:
            if set(arguments) - set(parameters or {}):
                raise UsageError("Filters and limits apply to library queries. Write them into your Cypher instead.")
            return self._folder.hosting().database().rows(cypher, arguments, write=write)
        if name:
            named_query(name)  # a misspelt name need not wait for a server
            return self._folder.runner().run(name, **arguments)
        return Rows(
            ("name", "subject", "purpose", "parameters"),
            (
                {"name": q.name, "subject": q.subject, "purpose": q.purpose, "parameters": list(q.parameters)}
                for q in library().values()
            ),
        )


def _no_such_predicate(runner: Runner, predicate: str) -> str:
    known = [row["predicate"] for row in runner.run("predicates", limit=ALL_ROWS)]
    alike = " or ".join(map(repr, difflib.get_close_matches(predicate.lower(), known)))
    cure = f"Try {alike}." if alike else "`kbuild query predicates` lists the commonest."
    return f"Nothing has the predicate {predicate!r}. Predicates are in dictionary form: buy, not bought. {cure}"


def _topic_page(runner: Runner, topic: str, filters: Filters) -> TopicPage:
    """Of a group too."""
    tree = runner.run("topics", under=topic, limit=ALL_ROWS) or runner.run("groups", limit=ALL_ROWS)
    own = next(row for row in tree if row["id"] == topic)
    columns = ("key", "name", "size", "keywords", "id")
    parts = [{column: row[column] for column in columns} for row in tree if row["parent"] == own["key"]]
    return TopicPage(
        topic=own,
        subtopics=Rows(columns, parts),
        items=runner.run("topic-items", topic=topic, **filters),
        concepts=runner.run("topic-concepts", topic=topic, **filters),
    )


def _correspondent_page(runner: Runner, person: str, filters: Filters) -> CorrespondentPage:
    found = runner.run("person", person=person)
    if not found:
        raise NameNotResolvedError(f"No correspondent has the id {person}. Give their address.", [])
    arguments = {**filters, "person": person}
    return CorrespondentPage(
        person=found[0],
        contacts=runner.run("contacts", **arguments),
        subjects=runner.run("writes-about", **arguments),
        messages=runner.run("messages", **arguments),
        said=runner.run("said-of", **arguments),
        topics=runner.run("topics-of", node=person, **filters),
    )
