"""The first page of help: the commands in the order in which a new user needs them."""

from typing import Any

from typer.core import TyperGroup

SECTIONS = {
    "Build the graph": ("load", "status", "remove", "curate"),
    "Look around": ("explore", "browser", "atlas"),
    "Ask": ("search", "show", "facts", "related", "path", "drill", "summarize", "query"),
    "Ask about mail and code": ("thread", "experts", "traffic", "code"),
    "Learn, and use what was learned": ("learn", "topics", "taxonomy", "types", "match", "bridges", "languages"),
    "Analyse": ("compare", "profile", "associations", "matrix", "extract"),
    "Store and share": ("export", "db", "connect"),
}
_WHOLE_SENTENCE = 200  # characters


class Sections(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, self.commands[name].get_short_help_str(_WHOLE_SENTENCE)) for name in names])
