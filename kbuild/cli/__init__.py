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
    db,
    explore,
    export,
    extract,
    languages,
    learn,
    loading,
    mail,
    navigation,
    profile,
    query,
    search,
    server,
    summaries,
    taxonomy,
    topic_items,
    topics,
    types,
)
from kbuild.cli.help import Sections
from kbuild.cli.options import Folder
from kbuild.cli.terminal import complain, guard_streams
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
_MODULES = (
    *(loading, curate, explore, server, atlas, search, browsing, navigation, summaries, query, mail, code, learn),
    *(topics, taxonomy, types, languages, compare, profile, associations, extract, export, db),
)
for module in _MODULES:
    app.add_typer(module.app)  # its commands, or its group if that has a name


@app.callback()
def before_any_command(kb: Folder = None) -> None:
    """Turn documents into a Neo4j graph of concepts, facts and associations. Start with: kbuild load FOLDER"""
    if kb:  # so that --kb may stand before the command as well as after it
        os.environ["KBUILD_KB"] = str(kb)


def _unless_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """One Ctrl-C inside polars is raised twice, and the echo lands in whatever the first one is cleaning up."""
    if not isinstance(unraisable.exc_value, KeyboardInterrupt):
        sys.__unraisablehook__(unraisable)


def main() -> None:
    guard_streams()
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
