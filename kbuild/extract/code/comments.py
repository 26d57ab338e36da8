"""What comments say: references to code, a summary, and phrases."""

import re
from collections.abc import Iterator

from kbuild.records.code import CLASS_NAME, DECLARED_NAME, NOUN_PHRASE, PROSE
from kbuild.records.code_words import ARTICLES, STOP_WORDS, split_name

_LICENCE = re.compile(
    r"copyright\b.{0,30}(?:\(c\)|©|\d{4})|^\W*copyright\b|licensed (?:to|under)|spdx-|all rights reserved|@license"
    r"|permission is hereby|is free software|under the terms of|public licen[sc]e|licen[sc]e file|:licen[sc]e:"
    r"|redistribution and use|without (?:any )?warrant",
    re.IGNORECASE | re.MULTILINE,
)
_LICENCE_CUES = (
    "copyright",
    "reserved",
    "licen",
    "spdx",
    "hereby",
    "free software",
    "terms of",
    "redistribution",
    "warrant",
)
_PARAGRAPH_BREAK = re.compile(r"\n[ \t/*#]*\n")
_TARGET = r"([\w.#$]*\w)"
# Each starts with a literal, which the engine finds quickly.
_MARKED = (
    ("@", re.compile(rf"@(?:link(?:plain|code)?|see|throws|exception|code(?= [A-Z]))[\s*]+{_TARGET}")),
    ("`", re.compile(rf":(?:class|func|meth|mod|exc|obj|attr):`(?:[^`<]*<)?[~.]*{_TARGET}")),
    ("cref", re.compile(rf'cref="(?:\w:)?{_TARGET}')),
)
# A capital tells nothing at the start of a sentence, unless the word has a second one.
_CLASS_NAME = re.compile(
    r"[A-Z](?<![\w.#/@$].)(?:(?<=[a-z,] .)|(?<=[`>\[].)(?<!<p>.)(?<!<li>.)|(?=[A-Z]*+[a-z0-9]++[A-Z]|[A-Z]++[a-z]{2}))"
    r"[A-Z0-9]*+[a-z]\w*+(?:[.#]\w+)*+"
)
_QUALIFIED = re.compile(r"(?<![\w./@])[a-z]\w*+(?:\.[a-z]\w*+)*+\.[A-Z]\w*+(?:\.\w+)*+")
_MARGIN = re.compile(r"^[ \t]*(?:/{2,}|/\*+|\*+/?|#+)|(?<!\*)\*++/[ \t]*$", re.MULTILINE)
_INLINE_MARKUP = re.compile(r"\{@\w+\s+#?([^{}]*)\}|</?(?:code|tt|em|i|b|a|c|strong|summary)\b[^<>]*>|:\w+:(?=`)|`")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\n\s*(?:\n|@\w|<p>|:\w)")
_DIRECTIVE = r"go:|eslint|noqa|type:|pylint"
_NOT_PROSE = re.compile(
    rf"<pre\b.{{0,4000}}?</pre>|^[ \t]*(?:>>>|\.\.\.|@author|@since|@version|{_DIRECTIVE})[^\n]*"
    r"|^[^\n]*[;{}=]$|[@:]param +\w+|</?\w[^<>\n]*>|\bhttps?:\S+|(?<![\w.])[\w.]*+@[\w.]+|&\w+;",
    re.MULTILINE | re.DOTALL,
)
_TOKEN = re.compile(r"\w+(?:['’]\w+)?|[^\w\s-]|\n\s*\n")
_LONGEST_SUMMARY = 200
_LONGEST_PHRASE = 8


def without_licence(comment: str) -> str:
    """The paragraphs before the first that speaks of copyright or a licence."""
    lower = comment.lower()
    if not any(cue in lower for cue in _LICENCE_CUES) or not (found := _LICENCE.search(comment)):
        return comment
    return comment[: max((gap.start() for gap in _PARAGRAPH_BREAK.finditer(comment, 0, found.end())), default=0)]


def named_code(comment: str) -> list[str]:
    """The chains that a comment marks as code, and its words that look like names of classes."""
    marked = [name for cue, pattern in _MARKED if cue in comment for name in pattern.findall(comment)]
    plain = _CLASS_NAME.findall(comment)
    if "`" in comment:
        plain += _QUALIFIED.findall(comment)
    if marked:
        known = set(marked)
        plain = marked + [name for name in plain if name not in known]
    return [name.replace("#", ".").lstrip(".") for name in plain]


def as_prose(comment: str) -> str:
    return _INLINE_MARKUP.sub(r"\1", _MARGIN.sub("", comment)).strip()


def summary_of(prose: str) -> str:
    """The first sentence, if it is one."""
    sentence = " ".join(_SENTENCE_END.split(prose.lstrip('"').lstrip(), maxsplit=1)[0].split())
    if not sentence[:1].isalpha() or " " not in sentence or re.match(_DIRECTIVE, sentence):
        return ""
    return sentence if len(sentence) <= _LONGEST_SUMMARY else sentence[:_LONGEST_SUMMARY].rpartition(" ")[0] + "…"


def prose_phrases(prose: str) -> Iterator[str]:
    """The runs of words between stop words and punctuation, each after its mark. Identifiers are split."""
    mark = PROSE
    run: list[str] = []
    for token in (*_TOKEN.findall(_NOT_PROSE.sub(" ; ", prose)), "."):
        lower = token.lower()
        if lower not in STOP_WORDS and token.isalpha() and token[1:] == lower[1:]:
            run.append(token)
            continue
        if run and lower == "of" and run[-1].istitle():  # as in the name of a bank
            run.append(lower)
            continue
        if run:
            yield mark + " ".join(run[:_LONGEST_PHRASE]).removesuffix(" of")
            run = []
        if len(token) > 1 and lower not in STOP_WORDS and (words := split_name(token)):
            yield PROSE + (token if token.isupper() and token.isalpha() else words)
        mark = NOUN_PHRASE if lower in ARTICLES else PROSE


def name_phrase(name: str, *, is_class: bool) -> str:
    return (CLASS_NAME if is_class else DECLARED_NAME) + split_name(name)
