"""Telling prose from programs and data by the text alone."""

import re

_WORD = re.compile(r"[\"'“‘(]*[^\W\d_]+(?:[-'’.][^\W\d_]+)*[.,;:!?\"'”’)]*")
# A licence at the top of a source file is prose too, so the marks around the words count for more than the words.
_COMMENT = r"//|/\*|\*/|#[^\n]*\n#|[;%]|--\s?\w|REM\b|\.(?:[A-Z]{1,2} |\\\")"
_OPENS_CODE = re.compile(rf"{_COMMENT}|#!|<[?!a-z]|<\w+(?:>\s*<| \w+=)|diff -|From [0-9a-f]{{40}}")
_CODE_LINE = re.compile(rf"(?m)^[ \t]*+(?:{_COMMENT}|\([A-Za-z]{{4,}}+(?: \S+)?$|.*[{{}}]$|[^=(\[_\n]*+.+;$)")
_SHORTEST_SENTENCE = 10  # words in a row, which show that a file of figures has some prose


def is_code(head: str) -> bool:
    """Tell whether text opens like a program or its settings, or a third of its lines look so."""
    return bool(_OPENS_CODE.match(head)) or 3 * len(_CODE_LINE.findall(head)) > head.count("\n") + 1


def word_share(head: str) -> float:
    """Return the share of the tokens that are plain words."""
    tokens = head.split()
    return sum(_WORD.fullmatch(token) is not None for token in tokens) / len(tokens) if tokens else 1


def is_figures(text: str) -> bool:
    """Tell whether text is nearly all numbers, codes or paths, and has no sentence."""
    run = plain = total = 0
    for token in re.finditer(r"\S+", text):
        is_plain = not token[0].isascii() or _WORD.fullmatch(token[0])
        run = run + 1 if is_plain and len(token[0]) != 2 else run * bool(is_plain)  # hex bytes look like short words
        if run == _SHORTEST_SENTENCE:
            return False
        plain, total = plain + bool(is_plain) * len(token[0]), total + len(token[0])
    return total > 100 and plain < 0.2 * total
