"""Predicates in normal form: active voice, lemmas, no auxiliaries or articles."""

from collections.abc import Iterable

from kbuild.extract.text.mentions.lexicon import OFFICE_MODIFIERS, OFFICES
from kbuild.extract.text.triples.clauses import Clause
from kbuild.extract.text.triples.tree import Tree
from kbuild.extract.text.triples.wordings import Target

_IMPLIED = {"is": "be", "is in": "be in", "has": "have"}
_UNSPOKEN = frozenset({"a", "an", "the", '"', "“", "”", "``", "''", "<", ">", "now", "also"})
TITLE_WORDS = OFFICES | OFFICE_MODIFIERS


def is_reversed(clause: Clause, target: Target) -> bool:
    """Whether the active voice swaps the ends: "Beta was bought by Acme"."""
    return target.argument.role == "agent" and target.lead == target.argument.marker and len(clause.chain) == 1


def normal_predicate(tree: Tree, clause: Clause, target: Target) -> str:
    active = is_reversed(clause, target)
    words = [_IMPLIED[clause.implied]] if clause.implied else []
    for token in clause.words:
        if token == clause.verb and clause.passive and not active:
            words += ["be", tree.lower[token]]
        elif token in clause.chain:
            is_first = token == clause.chain[0]
            if token != clause.verb and tree.child(token, ("auxpass",)) is not None:
                words += ["be", tree.lower[token]]
            else:
                words.append(tree.lemma[token].lower() if is_first or tree.tag[token] != "VBG" else tree.lower[token])
        elif tree.dep[token] == "prt" or (tree.tag[token] == "TO" and token > clause.chain[0]):
            words.append(tree.lower[token])
    if not active:
        words.append(plain_words(tree, target.lead))
    return " ".join(words).strip()


def plain_words(tree: Tree, tokens: Iterable[int]) -> str:
    """The words without articles or quotes, with titles and prepositions in lower case."""
    kept = [token for token in tokens if tree.lower[token] not in _UNSPOKEN]
    return tree.text(kept, lambda token: tree.word[token] if _keeps_case(tree, token) else tree.lower[token])


def _keeps_case(tree: Tree, token: int) -> bool:
    return bool(tree.entity[token]) or not (tree.lower[token] in TITLE_WORDS or tree.tag[token] in ("IN", "TO", "VBG"))
