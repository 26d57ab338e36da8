"""The statements of a text: its triples in normal form, with their ends tied to mentions."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kbuild.extract.text.triples.analysis import Analysis
from kbuild.extract.text.triples.clauses import Clause
from kbuild.extract.text.triples.confidence import clause_features, probability, shipped_weights, triple_features
from kbuild.extract.text.triples.ends import Ends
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
_LEAST_FOR_FACT = 0.2  # lower, since a fact has passed stricter rules


def find_statements(doc: "Doc", mentions: Sequence[Mention]) -> list[Statement]:
    """The statements that have a mention at one end or both, in the order of their sentences."""
    analysis = Analysis(doc)
    ends = Ends(analysis.tree, mentions)
    return [
        statement
        for number, sentence in enumerate(analysis.tree.sentences)
        for clause in analysis.clauses(sentence)
        for statement in _statements(analysis, ends, clause, number)
    ]


def _statements(analysis: Analysis, ends: Ends, clause: Clause, sentence: int) -> Iterator[Statement]:
    if clause.origin == "poss":  # "Ada's arrival" is too vague to keep as "Ada have arrival"
        return
    tree = analysis.tree
    stance = analysis.stances.of(clause)
    shared = clause_features(tree, clause, stance.modality)
    # An apposition equates two phrases, so neither may stand in for the other.
    end_of = ends.at if clause.implied else ends.of
    subjects = [(head, span, end_of(head, span)) for head, span in subjects_of(tree, clause)]
    subjects = [(head, span, end) for head, span, end in subjects if end or tree.pos[head] in ("NOUN", "PROPN", "NUM")]
    for target in targets_of(tree, clause):
        if _adds_nothing(tree, clause, target):
            continue
        span = object_phrase(tree, clause, target, Extent.CLAUSES)
        named = end_of(target.head, span)
        if named is None and tree.tag[target.head] in ("PRP", "DT"):
            continue
        if target.depth and not (named and named.is_name):
            continue
        for head, subject_span, subject in subjects:
            if not (subject or named):
                continue
            features = shared + triple_features(tree, Triple(clause, target, head, subject_span, span))
            role = role_in(tree, ends, clause, subject, target.head, span) if subject and not target.lead else None
            predicate, object_ = role or (normal_predicate(tree, clause, target), named)
            if subject and object_:
                alone = (
                    has_sure_subject(tree, clause, subject)
                    if role
                    else stands_alone(tree, clause, target, subject, object_)
                )
            else:
                alone = False
            confidence = probability(shipped_weights()["supported"], features)
            if confidence < (_LEAST_FOR_FACT if alone else _LEAST_CONFIDENCE):
                continue
            sides = [(subject, subject_span), (object_, role[1].phrase if role else span)]
            (first, first_span), (second, second_span) = reversed(sides) if is_reversed(clause, target) else sides
            yield Statement(
                sentence=sentence,
                subject=first.mention if first else None,
                object=second.mention if second else None,
                subject_text=tree.text(first_span),
                predicate=predicate,
                object_text=tree.text(second_span),
                negated=stance.negated,
                modality=stance.modality,
                speaker=analysis.speaker(stance),
                self_contained=alone,
                confidence=round(confidence, 2),
            )


def _adds_nothing(tree: Tree, clause: Clause, target: Target) -> bool:
    """Whether the target is a clause with statements of its own, an aside, or no word at all."""
    argument = target.argument
    if argument.role in ("ccomp", "advcl", "advmod") or not tree.is_word(target.head):
        return True
    if tree.lemma[clause.verb] in ("say", "tell", "add") and tree.child(clause.verb, ("ccomp",)) is not None:
        return True  # kept as the speaker of what was said
    return argument.fronted and tree.entity[target.head] != "DATE"
