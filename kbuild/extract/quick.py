"""Sentences and terms without a parser, in any language that spaCy tokenises.

The patterns match the classes of `quick_tokens`, one letter a token.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from kbuild.extract.language import language_of
from kbuild.extract.quick_tokens import NOUN_CUES, UNSPACED, Tokens, tokeniser_for
from kbuild.extract.text.mentions.lexicon import SET_PHRASES, TITLES
from kbuild.records.findings import Findings, Sentence
from kbuild.records.mentions import TERM, Mention

_SENTENCE = re.compile(r"[^|.]*\.+\)*|[^|.]+")
_RUN = re.compile(r"(?P<name>[CV]+(?:o{1,2}[CV]+)?)|(?<![qa])[qa]*+n+")
# A last line of one capitalised word is a sign-off, and one with figures but no article or full stop is a table's row.
_NO_PROSE = re.compile(r"(?<![^|])(?:[CV](?=\|+$)|(?=[^|#]*+#[^|#]*+#)[^|.d]++(?=\|))")
_WORD = re.compile("[naqvCV]")
_LONGEST_NAME, _LONGEST_TERM, _LONGEST_UNSPACED_TERM = 5, 3, 4
_CAPITALISE_NOUNS = ("de", "lb")

_Term = tuple[int, int, str]  # its first token, the token after it, its form
_Finder = Callable[[str, Tokens, str], Iterator[_Term]]


def extract_quickly(texts: Sequence[str]) -> list[Findings]:
    """The sentences, names and likely noun phrases of tidy texts. Every mention is of the kind `TERM`."""
    return [_findings(text, _terms) for text in texts]


def extract_words(texts: Sequence[str]) -> list[Findings]:
    """The same, with every word but the stop words as a mention, whatever its part of speech."""
    return [_findings(text, _words) for text in texts]


def _findings(text: str, find: _Finder) -> Findings:
    language = language_of(text)
    tokens = tokeniser_for(language)(text)
    starts, ends, classes, _ = tokens
    sentences: list[Sentence] = []
    sentence_ends: list[int] = []
    paragraph = 0
    for found in _SENTENCE.finditer(classes):
        first, after = found.span()
        paragraph += bool(sentences) and classes[first - 1] == "|"
        sentences.append(Sentence(start=starts[first], end=ends[after - 1], paragraph=paragraph))
        sentence_ends.append(after)
    mentions, sentence = [], 0
    for first, after, form in find(text, tokens, language):
        while sentence_ends[sentence] <= first:
            sentence += 1
        start, end = starts[first], ends[after - 1]
        mentions.append(Mention(start=start, end=end, sentence=sentence, surface=text[start:end], form=form, kind=TERM))
    return Findings(language=language, sentences=sentences, mentions=mentions)


def _words(text: str, tokens: Tokens, language: str) -> Iterator[_Term]:
    return ((word.start(), word.end(), tokens.forms[word.start()]) for word in _WORD.finditer(tokens.classes))


def _terms(text: str, tokens: Tokens, language: str) -> Iterator[_Term]:
    starts, ends, _, forms = tokens
    if language in _CAPITALISE_NOUNS:
        yield from _capitalised_nouns(text, tokens)
        return
    classes = f"{_without_opening_capitals(text, tokens)}||"  # breaks stand before the first token and after the last
    classes = _NO_PROSE.sub(lambda line: "," * len(line[0]), classes)
    cued = {forms[noun.end() - 1] for noun in re.finditer("[do]n", classes)}
    for run in _RUN.finditer(classes):
        first, after = run.span()
        if run.lastgroup:
            first = max(
                (i + 1 for i in range(first, after - 1) if forms[i] in TITLES and classes[i + 1] != "o"), default=first
            )
            is_adjective = after - first == 1 and (classes[first] == "V" or _is_nationality(classes, forms, first))
            # A longer run of capitals is a headline.
            if after - first <= _LONGEST_NAME and not is_adjective:
                yield first, after, text[starts[first] : ends[after - 1]]
        elif language == "en":
            first, after = _english_term(classes, forms, first, after, cued)
            if first < after:
                yield first, after, f"{text[starts[first] : starts[after - 1]].lower()}{forms[after - 1]}"
        elif language in UNSPACED:
            yield from _unspaced_terms(text, tokens, first, after)
        else:
            yield from (
                (i, i + 1, forms[i]) for i in range(first, after) if forms[i] in cued or language not in NOUN_CUES
            )


def _without_opening_capitals(text: str, tokens: Tokens) -> str:
    """The classes, with a word that opens a sentence put in lower case unless it seems to be a name."""
    classes, forms = list(tokens.classes), tokens.forms
    ordinary = {form: kind for form, kind in zip(forms, classes, strict=True) if kind in "naqv"}
    names = _capitalised_inside(tokens)
    for opening in re.finditer(r"(?:^|[.|])[,)]*[CV]", tokens.classes):
        i = opening.end() - 1
        following = tokens.classes[i + 1 : i + 3]
        if following.startswith("C"):
            classes[i] = "v" if classes[i] == "V" and forms[i].endswith(("ly", "ing")) else classes[i]
        elif forms[i] in ordinary:
            classes[i] = ordinary[forms[i]]
        elif (
            forms[i] not in names
            and re.match("n[^dp]", following)
            and text[tokens.starts[i] : tokens.ends[i]].istitle()
        ):
            classes[i] = "n" if classes[i] == "C" else "v"  # "Copper prices fell", but not "Acme plans to"
    return "".join(classes)


def _capitalised_inside(tokens: Tokens) -> set[str]:
    return {tokens.forms[word.start()] for word in re.finditer(r"(?<=[^.|])C", tokens.classes)}


def _is_nationality(classes: str, forms: list[str], i: int) -> bool:
    return classes[i + 1] in "naq" and forms[i].endswith(
        ("ese", "ish", "ian", "ican", "ean", "french", "swiss", "dutch")
    )


def _english_term(classes: str, forms: list[str], first: int, after: int, cued: set[str]) -> tuple[int, int]:
    """The noun phrase in a run of modifiers and possible nouns. It may be empty."""
    before = classes[first - 1]
    if before == "#":
        first += 1  # a unit
    elif before == "p" and forms[first] not in cued:
        first += 1  # a verb
    elif before == "C" and after - first == 1 and forms[first] not in cued and classes[after] in "dp#":
        first += 1  # "Acme plans to"
    if (
        classes[after] == "d"
        and first < after
        and forms[after - 1] not in cued
        and (after - first > 1 or before != "d")
    ):
        after -= 1  # "the firm owns a"
    first = max(first, after - _LONGEST_TERM)
    for i in reversed(range(first, after - 1)):
        is_passing = classes[i] == "q" and f"{forms[i]}_{forms[i + 1]}" not in SET_PHRASES
        if is_passing or (classes[i] == "a" and forms[i].endswith("ing") and classes[i - 1] not in "doq"):
            first = i + 1
            break
    return (first, after) if classes[after - 1] == "n" else (first, first)


def _capitalised_nouns(text: str, tokens: Tokens) -> Iterator[_Term]:
    """A word that opens a sentence counts only if it is also written with a capital inside one."""
    inside = _capitalised_inside(tokens)
    for run in re.finditer("C+", tokens.classes):
        first, after = run.span()
        if after - first <= _LONGEST_TERM and tokens.forms[after - 1] in inside:
            yield first, after, text[tokens.starts[first] : tokens.ends[after - 1]]


def _unspaced_terms(text: str, tokens: Tokens, first: int, after: int) -> Iterator[_Term]:
    """Where tokens are single characters, as in Chinese, a short run between stop words is taken as one word."""
    start, end = tokens.starts[first], tokens.ends[after - 1]
    if end - start > after - first:
        yield from ((i, i + 1, tokens.forms[i]) for i in range(first, after) if len(tokens.forms[i]) > 1)
    elif 1 < end - start <= _LONGEST_UNSPACED_TERM:
        yield first, after, text[start:end]
