"""One pass over the texts, for all that they say about the known phrases."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from kbuild.extract.taxonomy.patterns import Patterns, matches
from kbuild.extract.taxonomy.phrases import Spotter, Unit, folded
from kbuild.records.taxonomy import Claim, Pair, Quote, Usage

_WIDEST_GAP = 3  # tokens, as in the paper
_PASSAGE = 10  # sentences

Text = tuple[str, str, Sequence[int]]  # a document's id, its text, and the offsets of its sentences


def usage_of(texts: Iterable[Text], spellings: Mapping[str, str], nouns: Container[str]) -> Usage:
    """A phrase also counts where it ends a longer one: each "oil price" is a use of "price"."""
    spotter, patterns = Spotter(spellings), Patterns(nouns)
    usage = Usage(
        Counter(), Counter(), Counter(), defaultdict(set), defaultdict(set), defaultdict(set), defaultdict(list), {}
    )
    passage = 0
    for document, text, offsets in texts:
        for number, (start, end) in enumerate(pairwise([*offsets, len(text)])):
            passage += number % _PASSAGE == 0
            units = list(spotter.units(text[start:end]))
            letters, quote = patterns.letters(units), Quote(document, start, end)
            for at, unit in enumerate(units):
                if letters[at] not in "tT":
                    units[at] = Unit(None, unit.written)  # "in" is not IN
                else:
                    before = folded(units[at - 1].written[-1]) if at and letters[at - 1] in "jtTn" else None
                    last = unit.written[-1]
                    usage.first_uses.setdefault(unit.phrase or "", quote)
                    usage.capitals[unit.phrase or ""] += at > 0 and unit.written[0].istitle()
                    for phrase, modifier in _uses(unit, before, spellings):
                        usage.frequency[phrase] += 1
                        usage.plurals[phrase] += last[-1] == "s" and folded(last)[-1:] != "s"
                        usage.passages[phrase].add(passage)
                        if modifier:
                            usage.modifiers[phrase].add(modifier)
            for pair, gap in gaps(units):
                usage.gaps[pair].add(gap)
            for pattern, member, broader, is_relation in matches(units, letters):
                capitals = member.written[0][0].isupper()
                usage.claims[member.phrase or ""].append(Claim(pattern, capitals, broader, is_relation, quote))
    return Usage(*map(dict, usage))  # type: ignore[arg-type]


def gaps(units: Sequence[Unit]) -> Iterator[tuple[Pair, str]]:
    """The words between each two known phrases that stand close."""
    for at, first in enumerate(units):
        if first.phrase:
            between: list[str] = []
            for unit in units[at + 1 : at + _WIDEST_GAP + 2]:
                if between and unit.phrase and unit.phrase != first.phrase:
                    yield (first.phrase, unit.phrase), " ".join(between).lower()
                between += unit.written
                if len(between) > _WIDEST_GAP:
                    break


def _uses(unit: Unit, before: str | None, spellings: Mapping[str, str]) -> Iterator[tuple[str, str | None]]:
    yield unit.phrase or "", before
    for at in range(1, len(unit.written)):
        head = spellings.get(" ".join(map(folded, unit.written[at:])))
        if head and head != unit.phrase:
            yield head, folded(unit.written[at - 1])
