"""Offices and other roles: "Acme's chairman, Ada Byrne" says that she is chairman of Acme."""

from kbuild.extract.text.mentions.lexicon import OFFICES, PERSON_NOUNS
from kbuild.extract.text.triples.clauses import Clause
from kbuild.extract.text.triples.ends import End, Ends
from kbuild.extract.text.triples.normal import plain_words
from kbuild.extract.text.triples.reliability import is_cut_name
from kbuild.extract.text.triples.tree import Tree
from kbuild.records.mentions import word_set

_LONGEST_ROLE = 4
_PARTS = word_set("unit subsidiary division parent arm affiliate branch brand capital partner owner rival")
_PUBLIC_ROLES = word_set("""
    ambassador boss captain centre chancellor coach defender flanker goalkeeper governor half hooker keeper king leader
    manager mayor midfielder minister premier president prop queen representative secretary senator skipper striker wing
    winger
""")
_RELATIONS = word_set("""
    adviser advisor agent aide assistant brother coach colleague cousin daughter deputy father friend husband lawyer
    manager mother partner predecessor sister son spokesman spokeswoman student successor teacher widow wife
""")
# Capitalised before a role, these name a field and not a body.
_FIELDS = word_set("affairs district external majority minority jazz opera pop r&b rap rock soul")
_CALLINGS = OFFICES | PERSON_NOUNS | _PUBLIC_ROLES | _RELATIONS | {"head"}


def role_in(tree: Tree, ends: Ends, clause: Clause, subject: End, noun: int, phrase: range) -> tuple[str, End] | None:
    """The predicate and the named owner, where the phrase is an owner's name followed by a role."""
    if not (clause.implied == "is" or (len(clause.chain) == 1 and tree.lemma[clause.verb] == "be")):
        return None
    if not subject.is_name or phrase.stop != noun + 1 or tree.tag[noun] not in ("NN", "NNP"):
        return None
    start = noun
    while start > phrase.start and not _ends_name(ends, start - 1, phrase) and tree.tag[start - 1] != "POS":
        start -= 1
    possessive = start > phrase.start and tree.tag[start - 1] == "POS"
    owner = ends.at(start - 1 - possessive, phrase) if start > phrase.start else None
    if owner is None or not owner.is_name or noun - start >= _LONGEST_ROLE:
        return None
    if not _fits(tree, subject, owner, noun, possessive) or tree.tag_near(noun, 1) in ("HYPH", "NN"):
        return None
    if _ends_name(ends, noun, phrase) or is_cut_name(tree, owner):
        return None
    before = [token for token in range(phrase.start, owner.tokens.start) if tree.pos[token] != "DET"]
    role = [*before, *range(start, noun + 1)]
    if any(tree.tag[token] != "JJ" or tree.entity[token] for token in before):
        return None
    if not all(tree.is_hyphen(t) or (tree.word[t].isalpha() and tree.pos[t] in ("NOUN", "PROPN", "ADJ")) for t in role):
        return None
    return f"be {plain_words(tree, role)} of", owner._replace(phrase=owner.tokens)


def _fits(tree: Tree, subject: End, owner: End, noun: int, possessive: bool) -> bool:
    role = tree.lower[noun]
    if subject.kind != "person":
        return (
            role in _PARTS
            and (subject.kind != "place" or owner.kind == "place")
            and owner.kind != "person"
            and not owner.anaphor
        )
    if owner.kind == "person":
        return role in _RELATIONS
    if owner.kind == "place":  # a "London banker" is no banker of London
        return role in _PUBLIC_ROLES
    if not (possessive or is_calling(role)):
        return False
    if tree.lower[owner.tokens[-1]] in _FIELDS:
        return False
    # In "Economic Planning Secretary" the capitals name a portfolio, not a body.
    return owner.kind == "organization" and (possessive or role not in ("secretary", "minister"))


def is_calling(noun: str) -> bool:
    """Whether the noun seems to describe a person."""
    return noun in _CALLINGS or noun.endswith(("er", "or", "ist", "ian", "man", "ant", "ent"))


def _ends_name(ends: Ends, token: int, phrase: range) -> bool:
    end = ends.at(token, phrase)
    return end is not None and end.is_name
