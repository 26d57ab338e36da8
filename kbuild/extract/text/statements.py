"""The statements of a text: its triples in normal form, with their ends tied to mentions."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kbuild.extract.text.triples.affiliations import affiliations
from kbuild.extract.text.triples.analysis import Analysis
from kbuild.extract.text.triples.clauses import Clause
from kbuild.extract.text.triples.confidence import clause_features, probability, shipped_weights, triple_features
from kbuild.extract.text.triples.deals import deals
from kbuild.extract.text.triples.ends import End, Ends
from kbuild.extract.text.triples.normal import is_reversed, normal_predicate
from kbuild.extract.text.triples.phrases import Extent
from kbuild.extract.text.triples.reliability import has_sure_subject
from kbuild.extract.text.triples.roles import role_in
from kbuild.extract.text.triples.specifications import specifies
from kbuild.extract.text.triples.stance import Stance
from kbuild.extract.text.triples.standalone import stands_alone
from kbuild.extract.text.triples.ties import Tie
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
    specifies: bool = False


def find_statements(doc: "Doc", mentions: Sequence[Mention]) -> list[Statement]:
    """The statements that have a mention at one end or both, in the order of their sentences."""
    analysis = Analysis(doc)
    ends = Ends(analysis.tree, mentions)
    return [
        _stated(analysis, ends, tie, stance, number)
        for number in sorted({mention.sentence for mention in mentions})
        for tie, stance in _ties(analysis, ends, analysis.tree.sentences[number])
    ]


def _ties(analysis: Analysis, ends: Ends, sentence: range) -> Iterator[tuple[Tie, Stance]]:
    tree = analysis.tree
    for clause in analysis.clauses(sentence):
        # "Ada's arrival" is too vague to keep as "Ada have arrival", and "set_gain" is no verb.
        if clause.origin != "poss" and (clause.implied or tree.lemma[clause.verb].replace("-", "").isalpha()):
            stance = analysis.stances.of(clause)
            for tie in (*_parsed_ties(tree, ends, clause, stance), *deals(tree, ends, clause, stance.speaker)):
                yield tie, stance
    if analysis.is_prose(sentence):
        yield from ((tie, Stance()) for tie in affiliations(tree, ends, sentence))


def _stated(analysis: Analysis, ends: Ends, tie: Tie, stance: Stance, sentence: int) -> Statement:
    return Statement(
        sentence=sentence,
        subject=tie.subject.mention if tie.subject else None,
        object=tie.object.mention if tie.object else None,
        subject_text=analysis.tree.text(tie.subject_phrase),
        predicate=tie.predicate,
        object_text=analysis.tree.text(tie.object_phrase),
        negated=stance.negated,
        modality=stance.modality,
        speaker=_speaker(analysis, ends, stance),
        self_contained=tie.self_contained,
        specifies=tie.specifies,
        confidence=round(tie.confidence, 2),
    )


def _speaker(analysis: Analysis, ends: Ends, stance: Stance) -> str | None:
    """An "I" or "this" would mean nothing outside its text."""
    is_pronoun = stance.speaker is not None and analysis.tree.pos[stance.speaker] == "PRON"
    return ends.name_at(stance.speaker) or (None if is_pronoun else analysis.speaker(stance))


def _parsed_ties(tree: Tree, ends: Ends, clause: Clause, stance: Stance) -> Iterator[Tie]:
    found = list(_tie(tree, ends, clause))
    shared = clause_features(tree, clause, stance.modality)
    # "Be chairman of | Acme" makes "be | chairman of Acme" needless.
    retold = {tied.triple.target.argument.head for tied in found if tied.self_contained and tied.triple.target.depth}
    for tied in found:
        triple = tied.triple
        is_needless = triple.target.head in retold and (not tied.self_contained or tied.predicate == "be")
        if is_needless or (not tied.self_contained and _is_doubtful(tree, tied)):
            continue
        confidence = probability(shipped_weights()["supported"], shared + triple_features(tree, triple))
        if confidence < (_LEAST_IF_SELF_CONTAINED if tied.self_contained else _LEAST_CONFIDENCE):
            continue
        sides = [(tied.subject, triple.subject), (tied.object, tied.object_phrase)]
        first, second = reversed(sides) if is_reversed(clause, triple.target) else sides
        yield Tie(*first, tied.predicate, *second, tied.self_contained, confidence, tied.specifies)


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
            elif subject and object_:
                specified = specifies(tree, clause, target, predicate, subject, object_)
                alone = specified or stands_alone(tree, clause, target, subject, object_)
                yield _Tied(triple, subject, predicate, object_, span, alone, specified)
            elif subject or object_:
                yield _Tied(triple, subject, predicate, object_, span, False)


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
