"""Linear models over general features of a triple and its parse. scripts/train_confidence.py fits them.

`central`: the triple is among the few that carry its sentence. `exact`: it is a minimal fact, right word for word.
`supported`: the sentence says it, in whatever words. `scale` turns a blend of the first two into a row's confidence.
"""

import json
import math
from functools import cache
from importlib.resources import files

from kbuild.extract.text.triples.clauses import Clause
from kbuild.extract.text.triples.stance import SPEECH
from kbuild.extract.text.triples.tree import Tree
from kbuild.extract.text.triples.wordings import Triple, is_clausal

Weights = dict[str, float]

_COMMON_PREPOSITIONS = frozenset({"of", "in", "to", "for", "with", "as", "by", "on", "at", "from"})
_SIZES = (0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6)


@cache
def shipped_weights() -> dict[str, Weights]:
    weights: dict[str, Weights] = json.loads(files(__package__).joinpath("weights.json").read_text("utf-8"))
    return weights


def probability(weights: Weights, features: list[str]) -> float:
    return 1 / (1 + math.exp(-sum([weights.get(feature, 0.0) for feature in features])))


def merit(central: float, exact: float) -> float:
    """The root lets exactness decide among the triples that carry the sentence."""
    return math.sqrt(central) + exact


def confidence_of(scale: Weights, merit: float) -> float:
    return 1 / (1 + math.exp(-scale["bias"] - scale["merit"] * merit))


def _size(count: int) -> int:
    return _SIZES[count] if count < len(_SIZES) else 7


def clause_features(tree: Tree, clause: Clause, modality: str | None) -> list[str]:
    subject = clause.subject
    features = ["bias", f"origin={clause.origin}", f"subject={tree.pos[subject]}"]
    if clause.implied:
        return [*features, f"{clause.origin},names={tree.is_name(subject)},{tree.is_name(clause.verb)}"]
    first = clause.chain[0]
    features += [
        f"origin={clause.origin},borrowed={clause.borrowed}",
        f"verb={tree.tag[first]},helped={clause.words[0] != first}",
        f"distance={_size(abs(first - subject))}",
        f"chain={len(clause.chain)}",
    ]
    if tree.lemma[clause.verb] in SPEECH:
        features.append("speech")
    if any(argument.role == "ccomp" for argument in clause.arguments):
        features.append("reports")
    if clause.passive:
        features.append("passive")
    if modality:
        features.append(f"modality={modality}")
    if subject > first:
        features.append("inverted")
    if tree.lemma[clause.verb] == "be":
        features.append("copula")
    if tree.tag[subject] in ("DT", "EX"):
        features.append(f"subject={tree.tag[subject]}")
    return features


def triple_features(tree: Tree, triple: Triple) -> list[str]:
    clause, target = triple.clause, triple.target
    argument = target.argument
    role = "clausal prep" if argument.marker and is_clausal(tree, argument) else argument.role
    position = min(clause.arguments.index(argument), 2)
    is_only = len(clause.arguments) == 1
    kind = "whole" if triple.shape == "whole" else f"part{target.depth}"
    left_out = _left_out(tree, triple.object, target.head)
    features = [
        kind,
        f"role={role}",
        f"{kind},role={role}",
        f"{kind},position={position},only={is_only}",
        f"{kind},object size={_size(len(triple.object) + sum(map(len, triple.further)))}",
        f"subject size={_size(len(triple.subject))}",
        f"lead size={_size(len(target.lead))}",
        f"object={tree.pos[target.head]}",
        f"left out={left_out}",
        f"{kind},left out={left_out}",
        f"subject left out={_left_out(tree, triple.subject, triple.subject_head)}",
    ]
    if kind == "whole":
        features.append(f"further={min(len(triple.further), 3)}")
        features += sorted({f"further={other.role},fronted={other.fronted}" for other in clause.arguments[1:]})
    else:
        features.append(f"extent={triple.extent.name}")
        if not target.depth and position + 1 < len(clause.arguments):
            after = clause.arguments[position + 1]
            features.append(f"next={after.role},fronted={after.fronted},marked={bool(argument.marker)}")
    if target.lead:
        word = tree.lower[target.lead[-1]]
        features.append(f"marker={word if word in _COMMON_PREPOSITIONS else 'other'},nested={target.depth > 0}")
    if argument.fronted:
        features.append(f"{kind},fronted")
    if target.conjunct:
        features.append(f"object conjunct,first={tree.dep[target.head] != 'conj'}")
    if tree.entity[target.head] == "DATE":
        features.append("object=date")
    features += _contents(tree, triple)
    if "," in tree.word[triple.object.start : triple.object.stop]:
        features.append("comma in object")
    if "," in tree.word[triple.subject.start : triple.subject.stop]:
        features.append("comma in subject")
    return features


def _contents(tree: Tree, triple: Triple) -> list[str]:
    """What the slots hold besides their heads: each clause or list inside one is a fact left unsplit."""
    features = []
    for slot, tokens in (("subject", triple.subject), ("lead", triple.target.lead), ("object", triple.object)):
        deps = [tree.dep[token] for token in tokens]
        features += [f"{slot} holds {dep}" for dep in ("cc", "relcl", "acl", "appos") if dep in deps]
        features.append(f"{slot} prepositions={min(deps.count('prep'), 2)}")
    if triple.target.lead:
        features.append(f"lead starts={tree.pos[triple.target.lead[0]]},nested={triple.target.depth > 0}")
    features.append(f"object starts={tree.pos[triple.object.start]}")
    if triple.further:
        features.append(f"further,after={triple.target.argument.role}")
    return features


def _left_out(tree: Tree, span: range, head: int) -> str:
    """The kind of dependant at which the phrase was cut short."""
    if span.stop > tree.right[head]:
        return "nothing"
    token = span.stop
    if tree.pos[token] == "PUNCT":
        return "aside"
    if tree.dep[token] == "prep":
        return "of" if tree.lower[token] == "of" else "phrase"
    return "conjunct" if tree.dep[token] == "cc" else "clause"
