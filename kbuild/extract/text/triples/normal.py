"""Predicates in normal form: active voice, lemmas, no auxiliaries or articles."""

from kbuild.extract.text.triples.clauses import Clause
from kbuild.extract.text.triples.tree import Tree
from kbuild.extract.text.triples.wordings import Target

_IMPLIED = {"is": "be", "is in": "be in", "has": "have"}
_ARTICLES = frozenset({"a", "an", "the"})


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
        kept = [
            token for token in target.lead if tree.lower[token] not in _ARTICLES and tree.tag[token] not in ("``", "''")
        ]
        lead = tree.text(kept)
        words.append(lead.lower() if target.argument.fronted and not any(map(tree.is_name, kept)) else lead)
    return " ".join(words).strip()
