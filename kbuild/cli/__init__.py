"""The command line: it parses, calls the method of the same name, and prints."""

import logging
import os
import sys

import typer

from kbuild.cli import (
    browsing,
    code,
    curate,
    explore,
    extract,
    languages,
    learn,
    loading,
    mail,
    navigation,
    ontology,
    search,
    server,
    summaries,
    taxonomy,
    topic_items,
    topics,
    types,
)
from kbuild.cli.options import Kb, remember_kb
from kbuild.cli.terminal import complain
from kbuild.errors import KbuildError, NameNotResolvedError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for group in (loading.app, browsing.app, navigation.app, mail.app, learn.app, server.app, explore.app):
    app.add_typer(group)
app.add_typer(search.app)
app.add_typer(summaries.app)
learn.learn_app.add_typer(summaries.learn_app)
app.add_typer(types.app)
learn.learn_app.add_typer(types.learn_app)
app.add_typer(navigation.associations_app, name="associations")
app.add_typer(code.app, name="code")
app.add_typer(ontology.app)
topics.app.add_typer(topic_items.app)
app.add_typer(topics.app, name="topics")
learn.learn_app.add_typer(topics.learn_app)
learn.learn_app.add_typer(ontology.learn_app)
learn.learn_app.add_typer(languages.learn_app)
app.add_typer(learn.learn_app, name="learn")
app.add_typer(taxonomy.app, name="taxonomy")
app.add_typer(languages.app, name="languages")
app.add_typer(curate.app, name="curate")
app.add_typer(server.db_app, name="db")
extract.app.add_typer(mail.extract_app)
extract.app.add_typer(code.extract_app)
app.add_typer(extract.app, name="extract")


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
