"""Finding the names, terms and anaphors of one parsed text."""

from operator import attrgetter

from spacy.tokens import Doc

from kbuild.extract.text.mentions.anaphors import resolve_anaphors
from kbuild.extract.text.mentions.names import find_names
from kbuild.extract.text.mentions.phrases import Words
from kbuild.extract.text.mentions.terms import find_terms
from kbuild.extract.text.mentions.variants import unite_variants
from kbuild.records.mentions import Mention


def find_mentions(doc: Doc) -> list[Mention]:
    """The mentions in order. None overlap."""
    if not len(doc):
        return []
    words = Words(doc)
    names = find_names(words)
    terms = find_terms(words, names)
    unite_variants(words, names, terms)
    phrases = resolve_anaphors(words, sorted(names + terms, key=attrgetter("start")))
    positions = {phrase.head: position for position, phrase in enumerate(phrases)}
    mentions = []
    for phrase in phrases:
        start, surface, entity = words.offset[phrase.start], words.written(phrase.start, phrase.end), phrase.entity
        mentions.append(
            Mention(
                start=start,
                end=start + len(surface),
                sentence=words.sentence[phrase.start],
                surface=surface,
                form=entity.form,
                kind=entity.kind,
                sure=entity.sure,
                anaphor=phrase.antecedent is not None,
                antecedent=positions[phrase.antecedent.head] if phrase.antecedent else None,
                partial=entity.partial,
            )
        )
    return mentions
