"""show, facts and query."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec.structs import asdict
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.output import Format, print_fields, print_rows, print_sections
from kbuild.errors import UsageError
from kbuild.records.code import CodePage
from kbuild.records.ontology import TopicPage
from kbuild.records.reports import PersonPage
from kbuild.records.rows import Rows

app = typer.Typer()
DETAILS = ("id", "path", "key", "start", "rank", "subject_id", "object_id", "from_id", "to_id", "document_id")


@app.command()
def show(
    name: o.Name,
    limit: o.Limit = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Show one concept: its names, facts, associates, topics and documents. Or a topic, a correspondent, or a class.

    Example: kbuild show "Tern Ferries"
    """
    with o.open_kb(kb) as base:
        page = base.show(name, limit=limit, source=source, since=since, until=until)
    details: tuple[str, ...] = (*DETAILS, "confidence", "page")
    if isinstance(page, PersonPage):
        title, head, lists = (
            "person",
            page.person,
            _mail_lists(page) | {"said of them": page.said, "topics": page.topics},
        )
    elif isinstance(page, TopicPage):
        title, head = "topic", page.topic
        lists = {"subtopics": page.subtopics, "concepts": page.concepts, "items": page.items}
        details = ("id", "kind")
    elif isinstance(page, CodePage):
        title, head = "code", page.code
        lists = {name: rows for name, rows in asdict(page).items() if name != title}
    else:
        title, head = "concept", page.concept
        lists = {"facts": page.facts, "associates": page.associates, "topics": page.topics}
        lists |= {"documents": page.documents, "code": page.code}
        if page.mail:
            lists |= {"correspondent": Rows(list(page.mail.person), [page.mail.person]), **_mail_lists(page.mail)}
    if output == Format.TABLE:
        print_fields(head, output)
        print_sections(lists, output, details=details)
    else:
        print_sections({title: Rows(list(head), [head]), **lists}, output)


def _mail_lists(page: PersonPage) -> dict[str, Rows]:
    return {"contacts": page.contacts, "writes about": page.subjects, "messages": page.messages}


@app.command()
def facts(
    name: Annotated[str | None, Argument(help="A concept at either end.")] = None,
    subject: Annotated[str | None, Option(help="The concept that acts.")] = None,
    predicate: Annotated[str | None, Option(help="In dictionary form: buy, not bought.")] = None,
    object: Annotated[str | None, Option(help="The concept acted on.")] = None,
    like: Annotated[str | None, Option(help="Any predicate of this one's group; see `learn types`.")] = None,
    statements: Annotated[bool, Option("--statements", help="All that is said: denials, hedges, amounts.")] = False,
    limit: o.Limit = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """List facts with their sentences. Any end may be left open.

    Example: kbuild facts --predicate buy
    """
    with o.open_kb(kb) as base:
        rows = base.facts(
            name,
            subject=subject,
            predicate=predicate,
            object=object,
            like=like,
            statements=statements,
            limit=limit,
            source=source,
            since=since,
            until=until,
        )
    print_rows(rows, output, details=(*DETAILS, "confidence"))


@app.command()
def query(
    name: Annotated[str | None, Argument(help="A query of the library. Leave it out to list them.")] = None,
    param: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="A parameter; repeat a key for a list.")
    ] = None,
    cypher: Annotated[str | None, Option(help="Your own query. Its parameters are read as JSON, else as text.")] = None,
    show_text: Annotated[bool, Option("--print", help="Print the library query instead of running it.")] = False,
    export: Annotated[Path | None, Option(help="Copy the library to a folder, or to a .zip of favourites.")] = None,
    write: Annotated[bool, Option("--write", help="Let your own query change the database.")] = False,
    limit: o.Limit = None,
    source: o.Source = None,
    since: o.Since = None,
    until: o.Until = None,
    output: o.Output = Format.TABLE,
    kb: o.Kb = None,
) -> None:
    """Run a query of the library, or your own Cypher.

    Example: kbuild query leading-concepts --param kind=person
    """
    parameters = _parameters(param or [], typed=cypher is not None)
    with o.open_kb(kb) as base:
        if export:
            return base.export_queries(export)
        if show_text:
            return print(base.query_text(name or ""), end="")
        rows = base.query(
            name, parameters, cypher=cypher, write=write, limit=limit, source=source, since=since, until=until
        )
    return print_rows(rows, output, details=DETAILS if name else ())


def _parameters(pairs: list[str], *, typed: bool) -> dict[str, Any]:
    lists: dict[str, list[Any]] = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise UsageError(f"The parameter {pair!r} has no value. Write it as --param {pair}=VALUE.")
        value = text
        if typed:
            with suppress(ValueError):
                value = json.loads(text)
        lists.setdefault(key.strip().removeprefix("$"), []).append(value)
    return {key: values if len(values) > 1 else values[0] for key, values in lists.items()}
