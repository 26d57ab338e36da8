"""reStructuredText. Docutils is of no use here: most files are written for Sphinx, whose markup it rejects."""

import re
from collections.abc import Iterator

from kbuild.read import limits
from kbuild.read.content import decode_document
from kbuild.read.layout import clean, tidy
from kbuild.records.texts import Reading, ReadOptions, Text

_PROSE_DIRECTIVE = re.compile(
    r"\.\. +(?:\[[^\]]+\]|(?:note|warning|tip|hint|important|caution|attention|danger|admonition|topic|sidebar|epigraph"
    r"|seealso|glossary|rubric)::) *"
)
_RULE = re.compile(r"([!-/:-@\[-`{-~])\1{2,}|\+[-=+]+\+")
_OPTION = re.compile(r":[\w -]+:(?: |$)")
_INLINE = re.compile(
    r"(?::[\w:-]{1,30}:)?``?~?([^`<]{0,200}+)(?:<[^`<>]*+>)?``?_{0,2}|(?<!\w)\*\*?(\w[^*\n]*+)\*\*?| ?\[[#*\d]\w*\]_"
)


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read a file as one record, without its code, comments, markup and the directives that hold no prose."""
    source = clean(decode_document(data, options.encoding))
    limits.check_length(len(source))
    text = _INLINE.sub(
        lambda found: " ".join((found[1] or found[2] or "").split()), "\n".join(_prose(source.split("\n")))
    )
    return Reading(texts=[Text(text=tidy(text))])


def _prose(lines: list[str]) -> Iterator[str]:
    skipped_past: int | None = None  # the indentation of the line that opened a block without prose
    for line in lines:
        text = line.strip()
        indent = len(line) - len(line.lstrip())
        if not text or (skipped_past is not None and indent > skipped_past):
            yield ""
            continue
        skipped_past = None
        if directive := _PROSE_DIRECTIVE.match(text):
            yield "   " + text[directive.end() :]
        elif text.startswith((".. ", ">>> ")) or text in ("..", "::"):
            skipped_past = indent
        elif _RULE.fullmatch(text) or _OPTION.match(text):
            yield ""
        else:
            skipped_past = indent if text.endswith("::") else None
            yield line.rstrip().removesuffix(":") if text.endswith("::") else line
