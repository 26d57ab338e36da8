"""The statements of a text: its triples in normal form, with their ends tied to mentions."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kbuild.extract.text.triples.analysis import Analysis
from kbuild.extract.text.triples.clauses import Clause
from kbuild.extract.text.triples.confidence import clause_features, probability, shipped_weights, triple_features
from kbuild.extract.text.triples.ends import Ends
from kbuild.extract.text.triples.normal import is_reversed, normal_predicate
from kbuild.extract.text.triples.phrases import Extent
from kbuild.extract.text.triples.wordings import Triple, object_phrase, subjects_of, targets_of
from kbuild.records.mentions import Mention
from kbuild.records.statements import Statement

if TYPE_CHECKING:
    from spacy.tokens import Doc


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
    tree = analysis.tree
    stance = analysis.stances.of(clause)
    shared = clause_features(tree, clause, stance.modality)
    subjects = [(head, span, ends.of(head, span)) for head, span in subjects_of(tree, clause)]
    for target in targets_of(tree, clause):
        if target.argument.role in ("ccomp", "advcl", "advmod"):  # these are statements of their own
            continue
        span = object_phrase(tree, clause, target, Extent.CLAUSES)
        object_ = ends.of(target.head, span)
        if target.depth and not (object_ and object_.is_name):
            continue
        for head, subject_span, subject in subjects:
            if not (subject or object_):
                continue
            triple = Triple(clause, target, head, subject_span, span)
            sides = [(subject, subject_span), (object_, span)]
            (first, first_span), (second, second_span) = reversed(sides) if is_reversed(clause, target) else sides
            yield Statement(
                sentence=sentence,
                subject=first.mention if first else None,
                object=second.mention if second else None,
                subject_text=tree.text(first_span),
                predicate=normal_predicate(tree, clause, target),
                object_text=tree.text(second_span),
                negated=stance.negated,
                modality=stance.modality,
                speaker=analysis.speaker(stance),
                self_contained=bool(first and second and first.is_whole and second.is_whole and first.is_name),
                confidence=round(probability(shipped_weights()["exact"], shared + triple_features(tree, triple)), 2),
            )
