"""Where a phrase starts and ends."""

from enum import IntEnum

from kbuild.extract.text.triples.tree import SEPARATORS, Tree

# Limits that keep the work linear in a run-on sentence. Prose stays well below them.
LONGEST_PHRASE = 60
MOST_CONJUNCTS = 12

_LOOSE_ENDS = SEPARATORS | {".", "!", "?", "-", "and", "or", "but"}
_QUOTES = frozenset({"``", "''", '"', "“", "”", "`", "'", "‘", "’"})
_BRACKETS = {")": "(", "]": "[", ">": "<"}
_CLAUSES = frozenset({"relcl", "acl", "advcl", "ccomp", "parataxis"})
_ASIDES = frozenset({"prep", "amod", "advmod", "npadvmod", "appos", "dep", "nmod"})
_COORDINATION = frozenset({"cc", "conj"})


class Extent(IntEnum):
    """How much of what follows its head a noun phrase takes in."""

    BARE = 0  # "the sale"
    OF = 1  # "the sale of Beta"
    PHRASES = 2  # "the sale of Beta to Acme"
    CLAUSES = 3  # "the sale of Beta to Acme that closed today"


def conjuncts(tree: Tree, head: int) -> list[int]:
    """The head and all that is coordinated with it."""
    found = [head]
    for token in found:
        found.extend(child for child in tree.children[token] if tree.dep[child] == "conj")
        if len(found) >= MOST_CONJUNCTS:
            break
    return found[:MOST_CONJUNCTS]


def trimmed(tree: Tree, first: int, last: int) -> range:
    """The tokens from first to last, without loose punctuation or an unmatched quote or bracket at either end."""
    while first < last and (tree.lower[first] in _LOOSE_ENDS or tree.pos[first] == "SPACE"):
        first += 1
    while first < last and (tree.lower[last] in _LOOSE_ENDS or tree.pos[last] == "SPACE"):
        last -= 1
    if first < last and tree.word[last] in _BRACKETS and _BRACKETS[tree.word[last]] not in tree.word[first:last]:
        return trimmed(tree, first, last - 1)
    if first < last and tree.word[first] == "<" and ">" not in tree.word[first : last + 1]:
        return trimmed(tree, first + 1, last)
    if first < last and (tree.word[first] in _QUOTES or tree.word[last] in _QUOTES):
        quotes = [token for token in range(first, last + 1) if tree.word[token] in _QUOTES and tree.tag[token] != "POS"]
        if len(quotes) % 2 and quotes[-1] == last:
            return trimmed(tree, first, last - 1)
        if len(quotes) % 2 and quotes[0] == first:
            return trimmed(tree, first + 1, last)
    return range(first, last + 1)


def whole_phrase(tree: Tree, head: int) -> range:
    """The head with all that depends on it."""
    return trimmed(tree, max(tree.left[head], head - LONGEST_PHRASE), min(tree.right[head], head + LONGEST_PHRASE))


def noun_phrase(tree: Tree, head: int, extent: Extent, *, coordinated: bool = False) -> range:
    """The phrase around a head. It takes in the head's conjuncts only when `coordinated`."""
    first = max(tree.left[head], head - LONGEST_PHRASE)
    if tree.dep[first] == "preconj" and not coordinated:
        first += 1
    last = _last_token(tree, head, extent, coordinated, head + LONGEST_PHRASE)
    return trimmed(tree, first, last + 2 if tree.is_hyphen(last + 1) else last)


def _last_token(tree: Tree, head: int, extent: Extent, coordinated: bool, limit: int) -> int:
    last = head
    for child in tree.children[head]:
        if child < head:
            continue
        if child > limit or _ends_phrase(tree, head, child, extent, coordinated):
            break
        if tree.dep[child] in _CLAUSES:
            last = min(tree.right[child], limit)
            continue
        last = _last_token(tree, child, extent, True, limit)
        if last < tree.right[child] and tree.dep[child] != "conj":
            break
    return last


def _ends_phrase(tree: Tree, head: int, child: int, extent: Extent, coordinated: bool) -> bool:
    dep = tree.dep[child]
    if dep in _COORDINATION:
        return not coordinated and not is_inside_name(tree, child)
    if dep in _CLAUSES:
        return extent < Extent.CLAUSES or tree.follows_comma(child)
    if dep in _ASIDES and tree.follows_comma(child):
        return not (tree.entity[child] == tree.entity[head] and tree.entity[head] in ("DATE", "GPE"))
    if dep == "prep" and tree.pos[head] != "ADP":
        if tree.lower[child] == "of":
            return extent < Extent.OF and not is_inside_name(tree, child)
        return extent < Extent.PHRASES and not is_inside_name(tree, child)
    return tree.word[child] in ("(", "-LRB-", ";", ":", "--")


def is_inside_name(tree: Tree, token: int) -> bool:
    """Whether the token belongs to the same name as its head, as in "Bank of England" or "Marks & Spencer"."""
    kind, head = tree.entity[token], tree.head[token]
    return (
        kind in ("ORG", "WORK_OF_ART", "EVENT", "LAW", "FAC", "GPE", "LOC")
        and head < token <= head + 4
        and all(tree.entity[between] == kind for between in range(head, token))
    )
