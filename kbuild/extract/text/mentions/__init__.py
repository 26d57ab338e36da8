"""Finding the names, terms and anaphors of one parsed text."""

from spacy.tokens import Doc

from kbuild.records.mentions import TERM, Mention

_KINDS = {"PERSON": "person", "ORG": "organization", "GPE": "place", "LOC": "place", "FAC": "place"}


def find_mentions(doc: Doc) -> list[Mention]:
    """The mentions in order. None overlap."""
    mentions = []
    for number, sentence in enumerate(doc.sents):
        found = [(name, name.text, _KINDS[name.label_]) for name in sentence.ents if name.label_ in _KINDS]
        found += [(doc[t.i : t.i + 1], t.lemma_.lower(), TERM) for t in sentence if t.pos_ == "NOUN" and not t.ent_type]
        for span, form, kind in sorted(found, key=lambda item: item[0].start):
            mentions.append(
                Mention(
                    start=span.start_char, end=span.end_char, sentence=number, surface=span.text, form=form, kind=kind
                )
            )
    return mentions
