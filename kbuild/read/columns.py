"""Finding which columns of a table hold the text, the title, the id and the date."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from kbuild.errors import UnusableFileError
from kbuild.read.dates import is_number, parse_day
from kbuild.read.fields import plain_name, short, spell
from kbuild.records.texts import ReadOptions

# Each list is in order of preference.
TEXT_NAMES = ("text", "full text", "fulltext", "body", "body text", "content", "contents", "article text",
              "article body", "article", "story", "document", "transcript", "message")  # fmt: skip
LESSER_TEXT_NAMES = ("abstract", "description", "review", "comment", "comments", "summary", "notes", "note", "sentence")
TITLE_NAMES = ("title", "headline", "heading", "subject", "titel", "titre")
ID_NAMES = ("id", "doc id", "docid", "document id", "uuid", "guid", "identifier", "key")
DATE_NAMES = ("date", "published", "publication date", "pubdate", "pub date", "datetime", "posted", "created",
              "timestamp", "day", "datum", "time", "sent", "issued", "updated", "modified")  # fmt: skip

_WORD = re.compile(r"(?<!\S)[\"'“(]?[^\W\d_]{2}|[\u3040-\u30ff\u4e00-\u9fff\u0e00-\u0e7f]{2}")
_ROLES = ("text", "title", "id", "date")
_SAMPLE_ROWS = 500
_PROSE_WORDS = 6  # on average, in a column whose name says nothing
_MARGINAL_WORDS = 300


class NoProseError(UnusableFileError):
    """A table has no column of running text."""


@dataclass(frozen=True)
class Columns:
    """The names of the columns with a role."""

    text: str
    title: str | None
    id: str | None
    date: str | None


def find_columns(rows: Sequence[Mapping[str, object]], options: ReadOptions) -> Columns:
    """Choose each column by the option, else by its name and values."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    sample: dict[str, list[str]] = {name: [] for name in names}
    for row in rows:
        for name, value in row.items():
            if len(sample[name]) < _SAMPLE_ROWS and (spelled := spell(value).strip()):
                sample[name].append(spelled)
    given = (options.text_column, options.title_column, options.id_column, options.date_column)
    text, title, key, day = (_given(name, role, names) for name, role in zip(given, _ROLES, strict=True))
    free = {name: values for name, values in sample.items() if values and name not in (text, title, key, day)}
    text = text or _text_column(free, names, len(rows))
    free.pop(text, None)
    day = day or _date_column(free)
    others = [name for name in free if name != day]
    return Columns(text, title or _title_column(others), key or _id_column(others, rows), day)


def names_a_role(cell: str, options: ReadOptions) -> bool:
    """Tell whether a cell reads like the name of a text column."""
    names = (plain_name(options.text_column),) if options.text_column else TEXT_NAMES + LESSER_TEXT_NAMES
    return len(cell) < 200 and plain_name(cell) in names


def count_words(text: str) -> int:
    """Count the words of `text`, leaving out figures and codes."""
    return len(_WORD.findall(text[:5000]))


def named(names: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """Return those of `names` that are wanted, best first. `meta.title` counts as `title`, after it."""
    ranked = [
        (name.count("."), wanted.index(last), name)
        for name in names
        if (last := plain_name(name.rstrip(".").rpartition(".")[2])) in wanted
    ]
    return [name for _, _, name in sorted(ranked)]


def _given(wanted: str | None, role: str, names: list[str]) -> str | None:
    if wanted is None or wanted in names:
        return wanted
    for name in names:
        if plain_name(name) == plain_name(wanted):
            return name
    message = f"It has no column {wanted!r}. Give --{role}-column one of: {_listed(names)}."
    raise NoProseError(message) if role == "text" else UnusableFileError(message)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(short(name)[:40] for name in names[:12]) + (", …" if len(names) > 12 else "")


def _text_column(sample: dict[str, list[str]], names: list[str], rows: int) -> str:
    totals = {name: sum(map(count_words, values)) for name, values in sample.items()}
    words = {name: totals[name] / len(values) for name, values in sample.items()}
    longest = max(totals.values(), default=0)
    for name in named(list(sample), TEXT_NAMES):
        if words[name] >= 2 and totals[name] * 4 >= longest:
            return name
    lesser = named(list(sample), LESSER_TEXT_NAMES)
    # A few remarks in the margin of a table of figures are no column of documents.
    enough = min(2 * rows, _MARGINAL_WORDS)
    prose = [
        name
        for name in sample
        if (words[name] >= 4 if name in lesser else words[name] >= _PROSE_WORDS and totals[name] >= enough)
    ]
    titles = named(prose, TITLE_NAMES)
    prose = [name for name in prose if name not in titles and not _are_names(sample[name])] or titles
    if not prose:
        raise NoProseError(f"No column holds prose ({_listed(names)}). If one does, name it with --text-column.")
    most = max(totals[name] for name in prose)
    rivals = [name for name in prose if totals[name] * 2 > most]
    if len(rivals) > 1 and len(rivals := named(rivals, LESSER_TEXT_NAMES) or rivals) > 1:
        raise UnusableFileError(f"Several columns hold prose ({_listed(rivals)}). Choose one with --text-column.")
    return rivals[0]


def _are_names(values: list[str]) -> bool:
    """Addresses and lists of names are long too, but nearly all their words are capitalised."""
    words = [word for value in values[:50] for word in value[:1000].split() if word[0].isalpha()]
    return sum(map(str.istitle, words)) > 0.85 * len(words)


def _title_column(names: list[str]) -> str | None:
    # Not any name that ends in "title": a job title names no document.
    wanted = (*TITLE_NAMES, *(f"{thing} title" for thing in ("document", "doc", "article", "post", "page", "story")))
    return next(iter(named(names, wanted)), None)


def _id_column(names: list[str], rows: Sequence[Mapping[str, object]]) -> str | None:
    if exact := named([name for name in names if "." not in name], ID_NAMES[:-1]):
        return exact[0]
    for name in names:
        if plain_name(name).endswith(" id") or plain_name(name) in ID_NAMES:
            values = set(takewhile(bool, (spell(row.get(name)) for row in rows)))
            if len(values) == len(rows):
                return name
    return None


def _date_column(sample: dict[str, list[str]]) -> str | None:
    def rank(name: str) -> tuple[int, bool]:
        plain = plain_name(name)
        ranks = [place for place, wanted in enumerate(DATE_NAMES) if f" {wanted} " in f" {plain} "]
        return max(ranks, default=len(DATE_NAMES)), plain not in DATE_NAMES

    for name in sorted(sample, key=rank):
        is_named = rank(name)[0] < len(DATE_NAMES)
        values = sample[name][:50]
        days = sum(len(v) < 64 and (is_named or not is_number(v)) and parse_day(v) is not None for v in values)
        if days >= (0.5 if is_named else 0.9) * len(values):
            return name
    return None
