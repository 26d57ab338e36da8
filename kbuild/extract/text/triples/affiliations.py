"""What the words around a name say of it: whose it is, where it is from, what kind of firm it is."""

from collections.abc import Iterator
from itertools import dropwhile

from kbuild.extract.text.mentions.lexicon import OFFICES
from kbuild.extract.text.triples.ends import UNITS, End, Ends
from kbuild.extract.text.triples.reliability import UNSURE_MODIFIERS, is_cut_name, is_whole
from kbuild.extract.text.triples.ties import Tie, tie_between
from kbuild.extract.text.triples.tree import Tree
from kbuild.records.mentions import word_set
from kbuild.records.wordlists import LEGAL_SUFFIXES

_FIRMS = word_set("""
    agency airline bank broker company consultancy firm insurer maker manufacturer operator producer provider publisher
    retailer supplier
""")
_NO_TRADE = UNSURE_MODIFIERS | word_set("parent sister rival")


def affiliations(tree: Tree, ends: Ends, sentence: range) -> Iterator[Tie]:
    for token in sentence:
        word = tree.lower[token]
        if word == "of":
            found = _origin(tree, ends, token)
        elif tree.tag[token] == "POS":
            found = _member(tree, ends, token)
        elif word in _FIRMS:
            found = _trade(tree, ends, token)
        elif word in UNITS:
            found = _unit(tree, ends, token)
        else:
            found = _seat(tree, ends, token) if word == "based" else None
        if found:
            yield found


def _origin(tree: Tree, ends: Ends, of: int) -> Tie | None:
    """As in "Ada Byrne of Acme" and "Acme Ltd of Canada"."""
    if tree.head[of] > of or not tree.is_name(tree.head[of]):
        return None
    home = ends.name_near(of, 2 if tree.tag_near(of, 1) == "DT" else 1)
    return _belonging(tree, ends.name_near(of, -1), home) if home and is_whole(tree, home) else None


def _member(tree: Tree, ends: Ends, mark: int) -> Tie | None:
    """As in "Acme's Ada Byrne"."""
    member = ends.name_near(mark, 1)
    if member is None or member.kind != "person" or tree.head[tree.head[mark]] != member.head:
        return None
    return _belonging(tree, member, ends.name_near(mark, -1))


def _belonging(tree: Tree, member: End | None, home: End | None) -> Tie | None:
    if member is None or home is None or len(member.tokens) < 2 or member.mention == home.mention:
        return None
    if tree.lower[member.head] in OFFICES or is_cut_name(tree, member) or is_cut_name(tree, home):
        return None
    is_person = member.kind == "person" and all(tree.entity[token] == "PERSON" for token in member.tokens)
    if is_person and home.kind == "organization":
        return tie_between(member, "be affiliated with", home)
    is_firm = tree.lower[member.head].rstrip(".") in LEGAL_SUFFIXES
    return tie_between(member, "be from", home) if home.kind == "place" and (is_person or is_firm) else None


def _trade(tree: Tree, ends: Ends, noun: int) -> Tie | None:
    """As in "security firm Acme"."""
    kind, firm = ends.at(noun, range(0)), ends.name_near(noun, 1)
    if kind is None or firm is None or kind.is_name or len(kind.tokens) < 2 or firm.kind != "organization":
        return None
    is_one_phrase = tree.head[noun] in firm.tokens or tree.head[firm.head] == noun
    is_cut = tree.tag_near(kind.tokens.start, -1) in ("CC", "HYPH")
    is_plain = _NO_TRADE.isdisjoint(tree.lower[max(0, kind.tokens.start - 2) : noun])
    return tie_between(firm, "be", kind) if is_one_phrase and is_plain and not is_cut and is_whole(tree, firm) else None


def _unit(tree: Tree, ends: Ends, noun: int) -> Tie | None:
    """As in "its Beta unit" and "Acme's German subsidiary Beta"."""
    owned = ends.owned_at(noun)
    if owned is None and (name := ends.name_near(noun, 1)) and name.kind == "organization" and is_whole(tree, name):
        before = dropwhile(lambda token: tree.tag[token] == "JJ" and bool(tree.entity[token]), range(noun - 1, 0, -1))
        mark = next(before, noun)
        owned = (mark - (tree.tag[mark] == "POS"), name) if tree.tag[mark] in ("POS", "PRP$") else None
    if owned is None or (owner := ends.at(owned[0], range(0))) is None or owner.kind != "organization":
        return None
    # The "its" of "Acme and its Beta unit" is often resolved to the sentence's subject.
    if owner.is_contested or tree.tag_near(owned[0], -1) == "CC" or is_cut_name(tree, owned[1]):
        return None
    return tie_between(owned[1], f"be {tree.lower[noun]} of", owner)


def _seat(tree: Tree, ends: Ends, based: int) -> Tie | None:
    """As in "Leeds-based Acme"."""
    firm, home = ends.name_near(tree.head[based], 0), ends.name_near(based, -2)
    if firm is None or home is None or not tree.is_hyphen(based - 1) or firm.head < based:
        return None
    is_placed = (firm.kind, home.kind) == ("organization", "place") and is_whole(tree, firm)
    return tie_between(firm, "be based in", home) if is_placed else None
