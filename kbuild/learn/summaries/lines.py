"""The lines that a sentence can give: itself, and itself without asides or without its last clauses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from kbuild.learn.comparison.giveaways import DATELINE
from kbuild.learn.summaries.words import Integers, Words
from kbuild.records.summaries import Said

_Span = tuple[int, int]
QUOTE = re.compile('["“”]')
_CONNECTIVE = re.compile(
    r"(?:But|And|Yet|(?:However|Meanwhile|Also|Still|Moreover|Furthermore|Indeed|In addition|In fact),) (?=[A-Za-z])"
)
_DASH = r"(?: --? | ?— ?| – )"
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day(?: (?:morning|afternoon|evening|night))?"
_ASIDES = (
    re.compile(r"( \([^()]*\))"),
    re.compile(rf"(?:ed|said|told|says)((?: on)? {_WEEKDAY})(?=[.,]| (?:that|in|at|to) )"),
    re.compile(rf"(?<!,)( on {_WEEKDAY})(?=\.$|, [a-z]| (?:that|in|at|to|after|as|when) )"),
    re.compile(r", (?:said|says|according to) [^,]*(, (?:an?|the|who) .*)\.$"),
    re.compile(rf"^(?:(?!{_DASH}).)*?( (?:--?|[—–]) (?:(?!{_DASH}).)* (?:--?|[—–])) (?!.*{_DASH})"),
    re.compile(
        r"^[^,]*\w(, (?:who|which|whose|an?|\d+(?=,))\b[^,]*,) "
        r"(?!(?:and|but|or|who|which|an?|the|according) |[^,]+ (?:said|says?|told|reported)\b[^,]*$)[a-z]"
    ),
)
_CLAUSE = re.compile(
    rf"; |{_DASH}|, (?:who|which|whose|where|when|with|including|and (?:it|he|she|they|the)) "
    r"|, (?!\w*thing|during)[a-z]{2,}ing |, (?:as|an?) (?=[^,]*$)"
    r"|(?:,|(?<!day)(?<!ly)(?<![sh])(?<!week)(?<!year)) (?:after|while|amid|following|despite) "
)
_SOURCE = re.compile(r", (?:according to [^,]*|[^,]*\b(?:said|says?|told|reported|reports|announced)\b[^,]*)\.$")
# What is left out may hold none of these, or the rest would claim more than the sentence does.
_QUALIFIER = re.compile(
    r"(?i)n['’]t\b|\b(?:not|no|never|but|if|unless|except\w*|only|assuming|provid(?:ed|ing)|pending|depending|barring"
    r"|excluding|sa(?:id|ys?)|told|report(?:s|ed\w*)|according|alleg\w+|claim\w*|den[iy]\w*|false\w*|untrue)\b"
)
_SUBORDINATE = re.compile(r"(?:But |And )?(?i:when|while|if|as|after|before|although|though|because|since|once)\b")
_PRONOUN = re.compile(r"(?:He|She|His|Her)\b(?!['’])")
_LONGEST_TRIMMED = 1000  # characters; a longer "sentence" is a list or a table
_SHORTEST_HEAD = 7  # words


class Line(NamedTuple):
    sentence: int
    text: str
    words: Integers  # the places in the document of the words that it keeps


def lines_of(words: Words) -> Iterator[Line]:
    people = {at: c.name for c in words.material.concepts if c.kind == "person" for at in c.offsets}
    statements = defaultdict(list)
    for said in words.material.statements:
        statements[said.start].append(said)
    bounds = np.searchsorted(words.sentence, np.arange(len(words.sentences) + 1))
    for number, (start, sentence) in enumerate(zip(words.sentence_starts, words.sentences, strict=True)):
        places = np.arange(bounds[number], bounds[number + 1])
        opening = found.end() if (found := DATELINE.match(sentence) or _CONNECTIVE.match(sentence)) else 0
        for cuts in _cuts(sentence, statements[start]):
            kept = np.ones(len(sentence), dtype=bool)
            for first, last in ((0, opening), *cuts):
                kept[first:last] = False
            text = " ".join("".join(compress(sentence, kept.tolist())).split())
            if opening and text.partition(" ")[0].islower():
                text = text[0].upper() + text[1:]
            if (pronoun := _PRONOUN.match(text)) and (name := people.get(start + opening)):
                text = f"{pronoun[0]} [{name}]{text[pronoun.end() :]}"
            if len(held := places[kept[words.offset[places] - start]]):
                yield Line(number, text, held)


def _cuts(sentence: str, statements: Sequence[Said]) -> list[tuple[_Span, ...]]:
    """The ways to shorten a sentence, of which the first is to leave it."""
    if len(sentence) > _LONGEST_TRIMMED:
        return [()]
    spans = (aside.span(1) for pattern in _ASIDES for aside in pattern.finditer(sentence))
    asides = tuple(span for span in spans if _is_needless(sentence, span))
    tails = [(), *((tail,) for tail in _tails(sentence, statements) if not any(a < tail[0] < b for a, b in asides))]
    return list(dict.fromkeys(some + tail for tail in tails for some in ((), asides)))


def _tails(sentence: str, statements: Sequence[Said]) -> Iterator[_Span]:
    """Last clauses before which a whole triple stands. Whom the sentence cites stays."""
    end = source.start() if (source := _SOURCE.search(sentence)) else len(sentence) - 1
    for clause in _CLAUSE.finditer(sentence, 0, end) if sentence.endswith(".") else ():
        head, tail = sentence[: clause.start()], sentence[clause.start() : end]
        is_whole = any(said.subject in head and said.object in head for said in statements)
        goes_on = any(said.subject in head and said.object not in head and "," in tail[1:] for said in statements)
        is_open = head.count("(") != head.count(")") or re.search(_DASH, head) or _SUBORDINATE.match(head)
        if (
            is_whole
            and not goes_on
            and not is_open
            and len(head.split()) >= _SHORTEST_HEAD
            and _is_needless(sentence, (len(head), end))
        ):
            yield len(head), end


def _is_needless(sentence: str, span: _Span) -> bool:
    """A quotation is never cut into."""
    outside = all(len(QUOTE.findall(sentence, 0, edge)) % 2 == 0 for edge in span)
    return outside and not _QUALIFIER.search(sentence, *span)
