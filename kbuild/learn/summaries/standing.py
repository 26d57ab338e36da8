"""Which sentences and statements can be read without the text around them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from kbuild.learn.summaries.words import Words, content_of
from kbuild.records.summaries import Said

FIRST_PERSON = re.compile(r"\b(?:[Ii]|[Ww]e|[Mm]y|me|[Oo]ur)\b(?!\.e)")
_CODE = re.compile(r"\w_\w|::|->|\w\(|[=|{}]|/.*/")
_CODE_SHARE = 0.3  # of a line's characters
_BARE_TIME = re.compile(r"(?i)(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|tomorrow")
_DOUBTFUL = 0.5  # confidence
_DEFINITION = re.compile(r"(?:The |An? )?(?P<subject>[^(),]{1,60}?)(?: \([^()]*\))? (?:is|are) (?:an?|the) ")


def is_code(text: str) -> bool:
    """Or a log, a path or a row of a table."""
    tokens = text.split()
    return sum(len(token) for token in tokens if _CODE.search(token)) > _CODE_SHARE * sum(map(len, tokens))


def defines(sentence: str, offset: int, name: str) -> bool:
    """Whether the sentence says what the concept is that it mentions at `offset`, by its `name` or an acronym."""
    found = _DEFINITION.match(sentence)
    if not found or offset > found.start("subject"):
        return False
    subject = content_of(found["subject"])
    return bool(subject) and (subject <= content_of(name) or (found["subject"].isupper() and len(subject) == 1))


def fit_for_a_graph(words: Words, scores: Sequence[float], *, alone: bool) -> dict[Said, float]:
    """The statements with their scores, but for what was read from code.

    To stand `alone`, among those of other texts, one must be sure, whole and no question, and a cut one yields
    to its full form.
    """
    sentences: defaultdict[int, dict[Said, float]] = defaultdict(dict)
    for said, score in zip(words.material.statements, scores, strict=True):
        if not alone or _stands_alone(said):
            sentences[words.sentence_at(said.start)][said] = score
    fit: dict[Said, float] = {}
    for sentence, statements in sentences.items():
        for said, score in () if is_code(words.sentences[sentence]) else statements.items():
            for whole in [other for other in statements if alone and _completes(other, said)] or [said]:
                fit[whole] = max(score, fit.get(whole, 0))
    return fit


def _stands_alone(said: Said) -> bool:
    is_odd = (
        _BARE_TIME.fullmatch(said.object) or "|" in said.subject or FIRST_PERSON.search(f"{said.subject} {said.object}")
    )
    return said.fact or (said.confidence >= _DOUBTFUL and said.modality != "question" and not is_odd)


def _completes(whole: Said, said: Said) -> bool:
    """As "Acme, name ferry after, Ada" does "Acme, name, the ferry". A fact needs no more."""
    is_longer = whole.subject == said.subject and whole.predicate.startswith(f"{said.predicate} ") and whole.object_id
    return bool(is_longer and not said.fact and content_of(said.object) <= content_of(whole.predicate))
