"""Typeset pages turned back into running text."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from kbuild.read.layout import ends_sentence, leads_on, splits_word, starts_item

_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[( ]*(?:(?:page|p\.) ?)?(?:\d{1,4}|(?-i:[ivx]{1,5}))(?: ?(?:of|/) ?\d+)?[-–—\]) ]*"
)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BEFORE_HYPHEN = re.compile("self|well|non|half|cross|long|short|high|low|full|part|year|two|three|four|five|third")
_AFTER_HYPHEN = re.compile("based|owned|term|known|up|off|old|time|scale|wide|free|run|made|year|the|of|to|and")
_OUTER_NUMBER = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}$")
_SPLIT_WORD = re.compile(r"\b([^\W\d_]+)-\n([^\W\d_]+)")
_ENDING = re.compile(r"(?:.{0,3}(?:tion|sion|ment)|ing|ed|er|ly|ness|.?ity|.?ous|.?ive|ture|.?[ae]nce|ble)s?")
_FEW_WORDS = 400  # distinct
_MARGIN_LINES = 4


class Line(NamedTuple):
    """A line of type. `bottom` grows towards the top of the page."""

    text: str
    left: float
    right: float
    bottom: float
    size: float


def without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop page numbers, and headers and footers that recur at one height, whatever figures they hold."""
    spacing = _line_spacing(pages)
    margins = [_margin(page, 1, spacing) | _margin(page, -1, spacing) for page in pages]
    heights: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for margin in margins:
        for line, wording in margin.items():
            heights[wording][round(line.bottom / 2)] += 1
    enough = 2 if len(pages) <= 5 else 3
    numbered = _numbered(margins)

    def is_furniture(line: Line, margin: dict[Line, str]) -> bool:
        if line not in margin:
            return False
        if line in numbered:
            return True
        repeats = sum(heights[margin[line]][round(line.bottom / 2) + step] for step in (-1, 0, 1))
        return repeats >= enough or _PAGE_NUMBER.fullmatch(line.text) is not None

    kept = [
        [line for line in page if not is_furniture(line, margin)] for page, margin in zip(pages, margins, strict=True)
    ]
    return kept if any(kept) else pages


def _numbered(margins: list[dict[Line, str]]) -> set[Line]:
    """Return the running heads whose words change with the chapter, but which count the pages at one height."""
    counters: defaultdict[tuple[int, int], list[Line]] = defaultdict(list)
    for page_number, margin in enumerate(margins):
        for line, wording in margin.items():
            if wording != line.text:
                for number in _OUTER_NUMBER.findall(line.text):
                    counters[int(number) - page_number, round(line.bottom)].append(line)
    return {line for lines in counters.values() if len(lines) >= 3 for line in lines}


def _margin(page: list[Line], side: int, spacing: float) -> dict[Line, str]:
    """Return the lines at the top (1) or bottom (-1) that may be furniture, each with the wording that would recur."""
    lines = sorted(page, key=lambda line: -side * line.bottom)[: _MARGIN_LINES + 1]
    gaps = [
        count
        for count, (outer, inner) in enumerate(pairwise(lines), 1)
        if abs(outer.bottom - inner.bottom) > 1.4 * spacing * min(outer.size, inner.size)
    ]
    apart = lines[: max(gaps, default=0)]
    # Figures may vary in a label, but sentences that differ in their figures are content.
    return {line: line.text for line in lines[:1]} | {
        line: line.text
        if line.text.endswith(".") and "page" not in line.text.lower()
        else re.sub(r"\d+", "0", line.text)
        for line in apart
        if line is lines[0] or abs(line.bottom - lines[0].bottom) < 3 * line.size
    }


def _line_spacing(pages: list[list[Line]]) -> float:
    """Return the usual distance between the lines of a paragraph, as a multiple of their size."""
    steps = Counter(
        round((above.bottom - line.bottom) / line.size, 1)
        for page in pages
        for above, line in pairwise(page)
        if 0.5 < (above.bottom - line.bottom) / line.size < 3 and line.text[0].islower()
    )
    return steps.most_common(1)[0][0] if steps else 1.25


def flow(pages: list[list[Line]]) -> tuple[str, tuple[int, ...]]:
    """Return the tidy text, with paragraphs joined across lines and pages, and the offset at which each page starts."""
    spacing = _line_spacing(pages)
    lines = [line for page in pages for line in page]
    words = _whole_words(lines)
    hyphenates = _hyphenates(lines, words)
    pieces: list[str] = []
    offsets: list[int] = []
    length, opening = 0, ""
    for number, line in enumerate(lines):
        joint = ""
        if number:
            above = lines[number - 1].text
            if not _continues(lines, number, spacing, opening):
                joint = "\n\n"
            elif not splits_word(above, line.text):
                joint = " "
            elif _is_soft_hyphen(above, line.text, words, hyphenates):
                pieces[-1], length = pieces[-1][:-1], length - 1
        if not number or joint == "\n\n":
            opening = line.text
        offsets.append(length + len(joint))
        pieces.append(joint + line.text)
        length += len(pieces[-1])
    starts, first = [], 0
    for page in pages:
        starts.append(offsets[first] if first < len(offsets) else length)
        first += len(page)
    return "".join(pieces), tuple(starts)


def _continues(lines: list[Line], number: int, spacing: float, opening: str) -> bool:
    """Tell whether a line belongs to the paragraph above it, whose first line is `opening`."""
    above, line = lines[number - 1], lines[number]
    in_item = starts_item(opening, ".")
    if abs(above.size - line.size) > 0.15 * line.size or starts_item(line.text, opening if in_item else above.text):
        return False
    step = (above.bottom - line.bottom) / line.size
    finished = ends_sentence(above.text)
    if not finished and (line.text[0].islower() or (leads_on(above.text) and above.text[-1] != ",")):
        return step < 3 or step > 6 or line.text[0].islower()
    if step > 1.2 * spacing:
        return False
    if _indent(lines, number) > 0.7 * line.size and line.left != above.left and not (in_item and opening is above.text):
        centred = abs(line.left + line.right - above.left - above.right) < line.size
        return centred and not finished
    column = _column(lines, number - 1)
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    is_full = above.right + next_word + line.size > max(other.right for other in column)
    is_wide = above.right - above.left > 10 * above.size
    if finished:
        # Where no sentence runs past a line's end, each line is a paragraph.
        return (
            is_full
            and is_wide
            and step > 0
            and any(not ends_sentence(other.text) and other.right > above.right - 5 * line.size for other in column)
        )
    return is_full and is_wide


def _column(lines: list[Line], number: int) -> list[Line]:
    """Return the nearby lines that start at about the same place as this one."""
    line = lines[number]
    return [other for other in lines[max(0, number - 8) : number + 9] if abs(other.left - line.left) < 5 * line.size]


def _indent(lines: list[Line], number: int) -> float:
    """Return how far a line starts right of the line above, or at the head of a page or column, of the line below."""
    line, above = lines[number], lines[number - 1]
    if above.bottom > line.bottom:
        return line.left - above.left
    return line.left - lines[min(number + 1, len(lines) - 1)].left


def _whole_words(lines: list[Line]) -> set[str]:
    """Return the document's words in lower case, apart from the halves of those split at a line's end."""
    text = re.sub(r"(?<!\S)\S*-\n\S*", " ", "\n".join(line.text for line in lines))
    return set(_WORD.findall(text.lower()))


def _hyphenates(lines: list[Line], words: set[str]) -> bool:
    """Tell whether the typesetter splits words at all. In a long text, some split word would also occur whole."""
    splits = _SPLIT_WORD.findall("\n".join(line.text for line in lines).lower())
    whole = sum(left + right in words for left, right in splits)
    return len(words) < _FEW_WORDS or whole > 0.15 * len(splits)


def _is_soft_hyphen(above: str, line: str, words: set[str], hyphenates: bool) -> bool:
    """Tell whether only the line's end put a hyphen into a word, going by how the document spells it elsewhere."""
    if not (above[-2].isalpha() and (after := _WORD.match(line))):
        return False
    left, right = _WORD.findall(above)[-1].lower() if _WORD.search(above) else "", after[0].lower()
    if f"{left}-{right}" in words or left + right in words:
        return left + right in words
    if "-" in left + right or (line[0].isupper() != above[-2].isupper()):
        return False
    if _ENDING.fullmatch(right) or not hyphenates:
        return _ENDING.fullmatch(right) is not None
    are_words = left in words and right in words and min(len(left), len(right)) > 2
    return not (are_words or _AFTER_HYPHEN.fullmatch(right) or (_BEFORE_HYPHEN.fullmatch(left) and len(right) > 3))
