"""The guide in Neo4j Browser: the library's pictures, and then a slide for each of a new user's questions."""

from html import escape
from typing import NamedTuple

from kbuild.store.library import library, named_query


class Slide(NamedTuple):
    title: str
    advice: str
    commands: list[str]


def _choose(parameter: str, unless_named: str = "true") -> str:
    """The library takes ids, and people know names. Browser takes such a command on one line only."""
    return (
        f":param {parameter} => head(COLLECT {{ WITH '' AS name "
        f"MATCH (c:Concept:Kbuild) WHERE c.salience IS NOT NULL AND CASE name WHEN '' THEN {unless_named} "
        "ELSE any(alias IN c.aliases WHERE toLower(alias) = toLower(name)) END "
        "RETURN c.id ORDER BY c.salience DESC, c.id LIMIT 1 })"
    )


def _ask(name: str, *kept: str) -> str:
    """One parameter holds the chosen concept, whatever a query calls it."""
    query = named_query(name)
    text = query.filled(*kept).replace("$node", "$concept").replace("$start", "$concept")
    return f"// {name}: {query.purpose.partition('. ')[0]}\n{text}"


def _about_a_concept(title: str, *commands: str, advice: str = "") -> Slide:
    choosing = "The first line chooses a concept, for all slides: type a name between its first quotes, or leave it."
    return Slide(title, f"{choosing} {advice}", [_choose("concept"), *commands])


def questions() -> list[Slide]:
    return [
        Slide("Did everything load?", "", [_ask("sources"), _ask("skipped-causes"), _ask("skipped")]),
        Slide("What is it about?", "kbuild learn topics finds the topics.", [_ask("leading-concepts"), _ask("topics")]),
        Slide(
            "Is it in here, under any name?",
            "Type a name, or a guess at one, between the quotes.",
            [":param name => ''", _ask("find")],
        ),
        _about_a_concept("What do we know about it?", _ask("concept"), _ask("facts", "concept"), _ask("documents")),
        _about_a_concept("Who says so, and did they really?", _ask("statements", "concept")),
        _about_a_concept(
            "How are two things connected?",
            _choose("end", "c:Person"),
            _ask("path"),
            advice="The second chooses the other end.",
        ),
        Slide(
            "Who did what to whom?",
            "Take a predicate from the list, and type it between the quotes.",
            [_ask("predicates"), ":param predicate => 'buy'", _ask("facts", "predicate")],
        ),
        _about_a_concept(
            "What kinds are there, and what is like it?",
            *map(_ask, ("drill-down", "drill-up", "related")),
            advice="The kinds come from kbuild learn taxonomy, or from a vocabulary that you load.",
        ),
        _about_a_concept("Who writes about it?", _ask("experts"), _ask("exchanges"), _ask("threads", "concept")),
        _about_a_concept("When did it appear, and what has changed?", _ask("timeline"), _ask("rising")),
        _about_a_concept("Which code deals with it?", _ask("code-about"), _ask("central-code")),
        _about_a_concept(
            "How do I correct it for good?",
            _ask("concept"),
            advice="The column merges says why names became one. Correct with kbuild curate, since edits made here "
            "do not outlive a rebuild.",
        ),
    ]


def guide() -> str:
    pictures = [
        Slide("Your knowledge base", query.purpose, [query.body])
        for query in library().values()
        if query.subject == "pictures"
    ]
    slides = "".join(map(_html, pictures + questions()))
    return f'<article class="guide"><carousel class="deck container-fluid">{slides}</carousel></article>'


def _html(slide: Slide) -> str:
    # Of several queries only the opening lines show, so that all fit on the slide.
    style = ' style="max-height: 6.5em; overflow: hidden"' if len(slide.commands) > 1 else ""
    commands = "".join(f'<pre class="code runnable"{style}>{escape(command)}</pre>' for command in slide.commands)
    return (
        f'<slide class="row-fluid"><div class="col-sm-3"><h3>{escape(slide.title)}</h3><p>{escape(slide.advice)}</p>'
        "<p>Click a query, then run it. The arrows lead to more.</p></div>"
        f'<div class="col-sm-9">{commands}</div></slide>'
    )
