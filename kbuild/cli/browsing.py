"""show, facts and query."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Unpack

import typer
from msgspec.structs import asdict
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_fields, print_rows, print_sections
from kbuild.errors import UsageError
from kbuild.records.code import CodePage
from kbuild.records.ontology import TopicPage
from kbuild.records.reports import PersonPage
from kbuild.records.rows import Rows

app = typer.Typer()
DETAILS = ("id", "path", "key", "start", "rank", "subject_id", "object_id", "from_id", "to_id", "document_id")


@command(app)
def show(kb: Kb, output: Format, name: o.Name, **filters: Unpack[o.Filters]) -> None:
    """Show one concept: its names, facts, associates, topics and documents. Or a topic, a correspondent, or a class.

    Example: kbuild show "Tern Ferries"
    """
    page = kb.show(name, **filters)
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


@command(app)
def facts(
    kb: Kb,
    output: Format,
    name: Annotated[str | None, Argument(help="A concept at either end.")] = None,
    subject: Annotated[str | None, Option(help="The concept that acts.")] = None,
    predicate: Annotated[str | None, Option(help="In dictionary form: buy, not bought.")] = None,
    object: Annotated[str | None, Option(help="The concept acted on.")] = None,
    like: Annotated[str | None, Option(help="Any predicate of this one's group; see `learn types`.")] = None,
    statements: Annotated[bool, Option("--statements", help="All that is said: denials, hedges, amounts.")] = False,
    **filters: Unpack[o.Filters],
) -> None:
    """List facts with their sentences. Any end may be left open.

    Example: kbuild facts --predicate buy
    """
    rows = kb.facts(
        name, subject=subject, predicate=predicate, object=object, like=like, statements=statements, **filters
    )
    print_rows(rows, output, details=(*DETAILS, "confidence"))


@command(app)
def query(
    kb: Kb,
    output: Format,
    name: Annotated[str | None, Argument(help="A query of the library. Leave it out to list them.")] = None,
    param: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE", help="A parameter; repeat a key for a list.")
    ] = None,
    cypher: Annotated[str | None, Option(help="Your own query. Its parameters are read as JSON, else as text.")] = None,
    show_text: Annotated[bool, Option("--print", help="Print the library query instead of running it.")] = False,
    export: Annotated[Path | None, Option(help="Copy the library to a folder, or to a .zip of favourites.")] = None,
    write: Annotated[bool, Option("--write", help="Let your own query change the database.")] = False,
    **filters: Unpack[o.Filters],
) -> None:
    """Run a query of the library, or your own Cypher.

    Example: kbuild query leading-concepts --param kind=person
    """
    parameters = _parameters(param or [], typed=cypher is not None)
    if export:
        return kb.export_queries(export)
    if show_text:
        return print(kb.query_text(name or ""), end="")
    rows = kb.query(name, parameters, cypher=cypher, write=write, **filters)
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
