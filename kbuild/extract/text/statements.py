"""The statements of a text: its triples in normal form, with their ends tied to mentions."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kbuild.extract.text.triples.analysis import Analysis
from kbuild.extract.text.triples.clauses import Clause
from kbuild.extract.text.triples.confidence import clause_features, probability, shipped_weights, triple_features
from kbuild.extract.text.triples.ends import End, Ends
from kbuild.extract.text.triples.normal import is_reversed, normal_predicate
from kbuild.extract.text.triples.phrases import Extent
from kbuild.extract.text.triples.reliability import has_sure_subject
from kbuild.extract.text.triples.roles import role_in
from kbuild.extract.text.triples.standalone import stands_alone
from kbuild.extract.text.triples.tree import Tree
from kbuild.extract.text.triples.wordings import Target, Triple, object_phrase, subjects_of, targets_of
from kbuild.records.mentions import Mention
from kbuild.records.statements import Statement

if TYPE_CHECKING:
    from spacy.tokens import Doc

_LEAST_CONFIDENCE = 0.35
_LEAST_IF_SELF_CONTAINED = 0.2  # lower, since such a triple has passed stricter rules


class _Tied(NamedTuple):
    triple: Triple
    subject: End | None
    predicate: str
    object: End | None
    object_phrase: range
    self_contained: bool


def find_statements(doc: "Doc", mentions: Sequence[Mention]) -> list[Statement]:
    """The statements that have a mention at one end or both, in the order of their sentences."""
    analysis = Analysis(doc)
    ends = Ends(analysis.tree, mentions)
    return [
        statement
        for number, sentence in enumerate(analysis.tree.sentences)
        for clause in analysis.clauses(sentence)
        if clause.origin != "poss"  # "Ada's arrival" is too vague to keep as "Ada have arrival"
        for statement in _statements(analysis, ends, clause, number)
    ]


def _statements(analysis: Analysis, ends: Ends, clause: Clause, sentence: int) -> Iterator[Statement]:
    tree = analysis.tree
    found = list(_tie(tree, ends, clause))
    stance = analysis.stances.of(clause)
    shared = clause_features(tree, clause, stance.modality)
    # "Be chairman of | Acme" makes "be | chairman of Acme" needless.
    retold = {tied.triple.target.argument.head for tied in found if tied.self_contained and tied.triple.target.depth}
    for tied in found:
        triple = tied.triple
        if not tied.self_contained and (triple.target.head in retold or _is_doubtful(tree, tied)):
            continue
        confidence = probability(shipped_weights()["supported"], shared + triple_features(tree, triple))
        if confidence < (_LEAST_IF_SELF_CONTAINED if tied.self_contained else _LEAST_CONFIDENCE):
            continue
        sides = [(tied.subject, triple.subject), (tied.object, tied.object_phrase)]
        (first, first_span), (second, second_span) = reversed(sides) if is_reversed(clause, triple.target) else sides
        yield Statement(
            sentence=sentence,
            subject=first.mention if first else None,
            object=second.mention if second else None,
            subject_text=tree.text(first_span),
            predicate=tied.predicate,
            object_text=tree.text(second_span),
            negated=stance.negated,
            modality=stance.modality,
            speaker=ends.name_at(stance.speaker) or analysis.speaker(stance),
            self_contained=tied.self_contained,
            confidence=round(confidence, 2),
        )


def _tie(tree: Tree, ends: Ends, clause: Clause) -> Iterator[_Tied]:
    # An apposition equates two phrases, so neither may stand in for the other.
    end_of = ends.at if clause.implied else ends.of
    subjects = [(head, span, end_of(head, span)) for head, span in subjects_of(tree, clause)]
    subjects = [(head, span, end) for head, span, end in subjects if end or tree.pos[head] in ("NOUN", "PROPN", "NUM")]
    for target in targets_of(tree, clause) if subjects else ():
        if _adds_nothing(tree, clause, target):
            continue
        span = object_phrase(tree, clause, target, Extent.CLAUSES)
        object_ = end_of(target.head, span)
        is_unresolved = object_ is None and tree.tag[target.head] in ("PRP", "DT")
        if is_unresolved or (target.depth and not (object_ and object_.is_name)):
            continue
        predicate = normal_predicate(tree, clause, target)
        for head, subject_span, subject in subjects:
            triple = Triple(clause, target, head, subject_span, span)
            if subject and not target.lead and (role := role_in(tree, ends, clause, subject, target.head, span)):
                wording, owner = role
                yield _Tied(triple, subject, wording, owner, owner.phrase, has_sure_subject(tree, clause, subject))
            elif subject or object_:
                alone = bool(subject and object_ and stands_alone(tree, clause, target, subject, object_))
                yield _Tied(triple, subject, predicate, object_, span, alone)


def _is_doubtful(tree: Tree, tied: _Tied) -> bool:
    """Objects inside other objects, and names in apposition to names, are mostly misparsed attachments and lists."""
    triple = tied.triple
    return triple.target.depth > 0 or bool(triple.clause.implied and tree.is_name(triple.target.head))


def _adds_nothing(tree: Tree, clause: Clause, target: Target) -> bool:
    """Whether the target is a clause with statements of its own, an aside, or no word at all."""
    argument = target.argument
    if argument.role in ("ccomp", "advcl", "advmod") or not tree.is_word(target.head):
        return True
    if tree.lemma[clause.verb] in ("say", "tell", "add") and tree.child(clause.verb, ("ccomp",)) is not None:
        return True  # kept as the speaker of what was said
    return argument.fronted and not tree.is_time(target.head)
