"""Clauses that a noun phrase implies: appositions, titles and possessives."""

from collections.abc import Iterator

from kbuild.extract.text.mentions.lexicon import OFFICES, PERSON_NOUNS
from kbuild.extract.text.triples.clauses import Argument, Clause
from kbuild.extract.text.triples.phrases import Extent, noun_phrase, trimmed
from kbuild.extract.text.triples.tree import VALUES, Tree

_HONORIFICS = frozenset({"mr", "mrs", "ms", "miss", "dr", "sir", "dame", "lord", "lady", "st", "messrs", "mme"})
_TITLES = OFFICES | PERSON_NOUNS
_NOUNS = ("NOUN", "PROPN")
_LONGEST_TITLE = 8


def nominal_clauses(tree: Tree, sentence: range) -> Iterator[Clause]:
    for token in sentence:
        dep = tree.dep[token]
        if dep == "appos":
            yield from _apposition(tree, tree.head[token], token)
        elif dep == "poss" and tree.pos[token] in _NOUNS:
            yield from _possessive(tree, token)
        if tree.entity[token] == "PERSON" and dep not in ("compound", "nmod") and tree.is_name(token):
            yield from _title(tree, token)


def _implied(origin: str, verb: str, subject: int, other: int, spans: tuple[range | None, range | None]) -> Clause:
    argument = Argument("attr" if verb == "is" else "dobj", other)
    return Clause(origin, subject, other, (), [argument], implied=verb, subject_span=spans[0], object_span=spans[1])


def _apposition(tree: Tree, first: int, second: int) -> Iterator[Clause]:
    if tree.pos[first] not in _NOUNS or tree.pos[second] not in _NOUNS:
        return
    if not (tree.is_word(first) and tree.is_word(second)):
        return
    if tree.entity[first] in VALUES or tree.entity[second] in VALUES:
        return
    if tree.entity[first] == tree.entity[second] == "GPE":
        if _is_address(tree, first, second):
            name = range(noun_phrase(tree, first, Extent.BARE).start, first + 1)
            yield _implied("place", "is in", first, second, (name, None))
        return
    before = trimmed(tree, noun_phrase(tree, first, Extent.BARE).start, tree.left[second] - 1)
    if first not in before or len(before) > 2 * _LONGEST_TITLE:
        return
    names_second = tree.entity[second] == "PERSON" and tree.entity[first] != "PERSON"
    if names_second or (tree.is_name(second) and not tree.is_name(first)):
        yield _implied("naming", "is", second, first, (None, before))
    else:
        yield _implied("appos", "is", first, second, (before, None))


def _is_address(tree: Tree, town: int, region: int) -> bool:
    """Whether two places are "Lyon, France" and not part of a list of places."""
    if tree.dep[town] in ("conj", "appos") or tree.left[region] != town + 2 or tree.word[town + 1] != ",":
        return False
    before, after = range(max(0, tree.left[town] - 2), tree.left[town]), range(region + 1, min(tree.size, region + 5))
    return not any(tree.entity[token] in ("GPE", "LOC") for token in (*before, *after))


def _possessive(tree: Tree, owner: int) -> Iterator[Clause]:
    owned, mark = tree.head[owner], tree.child(owner, ("case",))
    if mark is None or not owner < mark < owned or tree.entity[owner] in VALUES or tree.entity[mark]:
        return
    name = range(noun_phrase(tree, owner, Extent.BARE).start, mark)
    yield _implied("poss", "has", owner, owned, (name, range(mark + 1, noun_phrase(tree, owned, Extent.OF).stop)))


def _title(tree: Tree, person: int) -> Iterator[Clause]:
    """As in "Acme chairman Ada Byrne"."""
    start = person
    while start > max(tree.left[person], person - _LONGEST_TITLE) and tree.entity[start - 1] == "PERSON":
        start -= 1
    title = start - 1
    if title < tree.left[person] or tree.pos[title] not in _NOUNS or tree.entity[title] or tree.tag[title] == "POS":
        return
    if tree.is_name(title) and tree.lower[title] not in _TITLES:  # a first name that the tagger left out
        return
    if tree.lower[title].rstrip(".") in _HONORIFICS or start - tree.left[person] > _LONGEST_TITLE:
        return
    yield _implied("title", "is", person, title, (range(start, person + 1), trimmed(tree, tree.left[person], title)))
