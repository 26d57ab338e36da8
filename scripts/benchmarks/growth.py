"""Ten times a corpus, with a vocabulary that grows as the corpus's own does.

By Heaps' law, k times the text has k ** exponent times the distinct words. The exponent is measured on the corpus,
from its first tenth to the whole. Each copy makes up as many words as the law asks for, in place of rare ones. It also
swaps all but the commonest words with others of the same length, ending and frequency, and swaps digits, so that its
sentences and pairs of words are new. Lengths never change, so offsets into a text hold for its copies.
"""

import math
import random
import re
import string
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from benchmarks.stories import Row

TIMES = 10
Rewrite = Callable[[str], str]

_TOKEN = re.compile(r"([A-Za-z]{4,})")
_COMMON_SHARE = 1e-4  # of all tokens; commoner words carry the grammar and the hubs, and stay
_VOWELS, _CONSONANTS = "aeiou", "bcdfghklmnprstvwz"


def rewrites(rows: Sequence[Row]) -> list[Rewrite]:
    """One for each copy. The first changes nothing."""
    written = Counter(word for row in rows for word in _TOKEN.findall(f"{row['title']} {row['text']}"))
    counts: Counter[str] = Counter()
    for word, count in written.items():
        counts[word.lower()] += count
    tenth = {word for row in rows[: len(rows) // TIMES] for word in _TOKEN.findall(row["text"].lower())}
    exponent = math.log(len(counts) / len(tenth), TIMES)
    most = max(2, _COMMON_SHARE * counts.total())
    rare = [word for word, count in counts.items() if count <= most]
    alike = defaultdict(list)
    for word in rare:
        is_name = 2 * written[word] < counts[word]
        alike[len(word), is_name, word[-1 if is_name else -2 :], counts[word].bit_length() // 2].append(word)

    chance, taken = random.Random(0), set(counts)
    copies: list[Rewrite] = [str]
    for copy in range(1, TIMES):
        swaps: dict[str, str] = {}
        for words in alike.values():
            swaps.update(zip(words, chance.sample(words, len(words)), strict=True))
        new = round(len(counts) * ((copy + 1) ** exponent - copy**exponent))
        for word in sorted(rare, key=lambda word: chance.random() * counts[word])[:new]:
            swaps[word] = _made_up(word, taken, chance)
        copies.append(_rewrite(swaps, "0" + "".join(chance.sample(string.digits[1:], 9))))
    return copies


def grown(rows: Sequence[Row], copies: Sequence[Rewrite]) -> Iterator[Row]:
    for number, rewrite in enumerate(copies):
        for row in rows:
            yield row | {"id": f"{row['id']}-{number}", "title": rewrite(row["title"]), "text": rewrite(row["text"])}


def _made_up(word: str, taken: set[str], chance: random.Random) -> str:
    for _ in range(20):  # short words can run out
        stem = (
            chance.choice(_VOWELS if letter in _VOWELS else _CONSONANTS) for letter in word[: max(3, len(word) - 3)]
        )
        made = (start := "".join(stem)) + word[len(start) :]
        if made not in taken:
            break
    taken.add(made)
    return made


def _rewrite(swaps: dict[str, str], digits: str) -> Rewrite:
    cased = {case(old): case(new) for old, new in swaps.items() for case in (str.lower, str.title, str.upper)}
    figures = str.maketrans(string.digits, digits)

    def rewrite(text: str) -> str:
        parts = _TOKEN.split(text.translate(figures))
        return "".join(map(cased.get, parts, parts))

    return rewrite
