"""Typed text as full-text queries. Lucene parses even a parameter, so only words and quoted text get through."""

import re

_MOST_WORDS = 32


def phrase(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def all_words(text: str) -> str:
    """Each word, and each "quoted phrase", must occur."""
    parts = [quoted or word for quoted, word in re.findall(r'"([^"]+)"|(\S+)', text)]
    return " ".join(f"+{phrase(part)}" for part in parts[:_MOST_WORDS] if re.search(r"\w", part)) or phrase("")


def similar_words(text: str) -> str:
    """Any word, whole, as a beginning, or misspelt."""
    words = re.findall(r"\w+", text.lower())[: _MOST_WORDS // 4]
    options = [
        f"{word}^4 {word}* {word}~{1 if len(word) < 6 else 2}" if 2 < len(word) < 40 else f"{word}^4" for word in words
    ]
    return " ".join(options) or phrase("")
