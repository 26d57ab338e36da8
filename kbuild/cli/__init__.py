"""The command line: it parses, calls the method of the same name, and prints."""

import logging
import os
import sys

import typer

from kbuild.cli import (
    associations,
    atlas,
    browsing,
    code,
    compare,
    curate,
    explore,
    export,
    extract,
    languages,
    learn,
    loading,
    mail,
    navigation,
    profile,
    search,
    server,
    summaries,
    taxonomy,
    topic_items,
    topics,
    types,
)
from kbuild.cli.help import Sections
from kbuild.cli.options import Kb, remember_kb
from kbuild.cli.terminal import complain
from kbuild.errors import KbuildError, NameNotResolvedError

app = typer.Typer(
    cls=Sections,
    no_args_is_help=True,
    context_settings={"max_content_width": 120},
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
topics.app.add_typer(topic_items.app)
for module in (
    loading,
    browsing,
    navigation,
    search,
    mail,
    code,
    summaries,
    compare,
    profile,
    associations,
    learn,
    topics,
    taxonomy,
    types,
    languages,
    curate,
    explore,
    atlas,
    export,
    extract,
    server,
):
    app.add_typer(module.app)  # its commands, or its group if that has a name
app.add_typer(server.db_app, name="db")


@app.callback()
def before_any_command(kb: Kb = None) -> None:
    """Turn documents into a Neo4j graph of concepts, facts and associations. Start with: kbuild load FOLDER"""
    remember_kb(kb)


def _unless_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """One Ctrl-C inside polars is raised twice, and the echo lands in whatever the first one is cleaning up."""
    if not isinstance(unraisable.exc_value, KeyboardInterrupt):
        sys.__unraisablehook__(unraisable)


def main() -> None:
    sys.unraisablehook = _unless_interrupt
    logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its retries; our error tells the outcome
    try:
        app()
    except KbuildError as error:
        complain(f"Error: {error}")
        for suggestion in error.suggestions if isinstance(error, NameNotResolvedError) else ():
            complain(f"  {suggestion}")
        sys.exit(error.exit_code)
    except OSError as error:
        place = f" ({os.fsdecode(error.filename)})" if error.filename else ""
        complain(f"Error: {error.strerror or error}{place}. Check the path, its permissions and the free space.")
        sys.exit(KbuildError.exit_code)
