"""Markdown, with YAML or TOML front matter."""

import re
import tomllib
from datetime import date

import yaml
from markdown_it import MarkdownIt

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.columns import DATE_NAMES, named
from kbuild.read.content import decode_document
from kbuild.read.dates import day_first_in, parse_day
from kbuild.read.fields import metadata_of, short
from kbuild.read.layout import clean
from kbuild.read.markup import parse, text_of
from kbuild.records.texts import Reading, ReadOptions, Text

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n((?:#.*\n|\s*\n)*+[\"\w][\w \"-]*[:=](?s:.*?))^(?:\1|\.\.\.)[ \t]*$", re.M
)
_FIELD = re.compile(r"^(\w[\w -]*+)[:=](.*)", re.M)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]")
# Common additions to the standard: footnote marks, embeds, task boxes, call-outs, template tags and heading ids.
_EXTENSIONS = re.compile(
    r"\[\^[\w-]+\]:?|!\[\[[^\[\]\n]*\]\]|(?<=[-*+] )\[[ xX]\] |\[![A-Za-z]+\]|\{[{%][^{}\n]*[}%]\}|\{#[\w-]+\}"
    r"|^(?::::|!!!).*|^\$\$[^$]*\$\$",
    re.M,
)
_RENDERER = MarkdownIt("commonmark", {"maxNesting": limits.MARKDOWN_NESTING}).enable(["table", "strikethrough"])


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read a Markdown file as one record, without its code blocks and markup."""
    return read_source(clean(decode_document(data, options.encoding)), options)


def read_source(source: str, options: ReadOptions) -> Reading:
    """Read Markdown that is already clean text."""
    limits.check_length(len(source))
    fields: dict[str, object] = {}
    if front := _FRONT_MATTER.match(source):
        fields, source = _fields(front[2], is_toml=front[1] == "+++"), source[front.end() :]
    page = parse(_RENDERER.render(_WIKI_LINK.sub(r"\1", _EXTENSIONS.sub("", source))))
    titles = [fields.pop(name) for name in named(list(fields), ("title",))[:1]]
    titles += [heading.text_content() for heading in page.xpath("(//h1)[1]|/html/body/*[1][self::h2]")]
    problems: list[str] = []
    day = _take_day(fields, options, problems)
    title = next(filter(None, map(short, titles)), "")
    return Reading(
        texts=[Text(text=text_of(page), title=title, day=day, metadata=metadata_of(fields))], problems=problems
    )


def _fields(front: str, *, is_toml: bool) -> dict[str, object]:
    if len(front) > limits.FRONT_MATTER_CHARACTERS:
        raise UnusableFileError(
            f"Its front matter is over the limit of {limits.FRONT_MATTER_CHARACTERS:,} characters. Shorten it."
        )
    try:
        fields = tomllib.loads(front) if is_toml else yaml.load(front, yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError):
        fields = None
    # Typed by hand, it is often invalid, as with a colon in the title.
    if isinstance(fields, dict):
        return fields
    return {name.rstrip(): re.sub("^[\"']|[\"']$", "", value.strip()) for name, value in _FIELD.findall(front)}


def _take_day(fields: dict[str, object], options: ReadOptions, problems: list[str]) -> date | None:
    for name in named(list(fields), DATE_NAMES):
        value = short(fields[name])
        try:
            if day := parse_day(value, day_first=day_first_in([value], options.day_first)):
                del fields[name]
                return day
        except UnusableFileError as error:
            problems.append(f"Front matter: {error}")
            break
    return None
