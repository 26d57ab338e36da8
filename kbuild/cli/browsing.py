"""show and facts."""

from typing import Annotated, Unpack

import typer
from msgspec.structs import asdict
from typer import Argument, Option

from kbuild.cli import options as o
from kbuild.cli.commands import Kb, command
from kbuild.cli.output import Format, print_fields, print_rows, print_sections
from kbuild.cli.terminal import complain
from kbuild.records.code import CodePage
from kbuild.records.ontology import TopicPage
from kbuild.records.reports import CorrespondentPage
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
    if isinstance(page, CorrespondentPage):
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


def _mail_lists(page: CorrespondentPage) -> dict[str, Rows]:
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
    if not (rows or statements or predicate) and output == Format.TABLE:
        complain("A fact joins two concepts and is plainly asserted. --statements lists all else that is said.")
