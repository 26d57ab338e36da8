"""Doxygen's pages, which are Markdown with commands, inside a comment."""

import re

from kbuild.read import markdown
from kbuild.read.content import decode_document
from kbuild.read.layout import clean
from kbuild.records.texts import Reading, ReadOptions

_COMMAND = r"(?<![\w\\])[\\@]"
_REWRITES = (
    (r"^[ \t]*(?:/\*[*!]+|\*+/|//[/!])|\*/[ \t]*$|^//.*", ""),
    (
        rf"{_COMMAND}(code|verbatim|dot|msc|htmlonly|latexonly)\b(?s:.*?)(?:[\\@]end\1\b|\Z)|\\f\[(?s:.*?)(?:\\f\]|\Z)",
        "\n",
    ),
    (r"\\f\$[^$\n]*\$", ""),
    (rf"{_COMMAND}(?:page +\S+|mainpage\b)", "\n# "),
    (rf"{_COMMAND}(?:(?:sub)*section|paragraph) +\S+", "\n## "),
    (rf"^[ \t]*{_COMMAND}(?:li|arg)\b", "-"),
    (rf'{_COMMAND}(?:ref|subpage) +\S+ +"([^"\n]*)"', r"\1"),
    (
        rf"{_COMMAND}(?:image|include|snippet|defgroup|ingroup|addtogroup)\b.*|{_COMMAND}(?:ref|subpage|anchor)\s+[\w:#()]+",
        "",
    ),
    (rf"{_COMMAND}(?:tableofcontents|[abcenp]|em|brief|details|note|warning|attention|see|sa|par)(?=\s)", ""),
)


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read a page as one record, without its code, formulas and references by label."""
    source = clean(decode_document(data, options.encoding))
    if source.count("\n * ") > source.count("\n") / 2:
        source = re.sub(r"(?m)^ \*(?: |$)", "", source)
    for pattern, replacement in _REWRITES:
        source = re.sub(pattern, replacement, source, flags=re.MULTILINE)
    return markdown.read_source(source, options)
