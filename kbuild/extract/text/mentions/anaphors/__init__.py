"""Resolving pronouns and phrases such as "the company". One that no candidate fits well stays unresolved."""

from kbuild.extract.text.mentions.anaphors.descriptions import describe, resolve_description
from kbuild.extract.text.mentions.anaphors.pronouns import PRONOUNS, resolve_pronoun
from kbuild.extract.text.mentions.anaphors.story import Story
from kbuild.extract.text.mentions.phrases import Phrase, Words


def resolve_anaphors(words: Words, phrases: list[Phrase]) -> list[Phrase]:
    """The phrases in order, with resolved pronouns added and resolved descriptions in place of their terms."""
    describe(words, phrases)
    story, end = Story(words, phrases), 0
    starting_at = {phrase.start: phrase for phrase in phrases}
    for i, word in enumerate(words.lower):
        pronoun = ""
        if phrase := starting_at.get(i):
            phrase = resolve_description(story, phrase, end) or phrase
        elif i >= end and word in PRONOUNS and words.text[i] != "IT":
            pronoun = PRONOUNS[word]
            phrase = resolve_pronoun(story, i, pronoun)
        if phrase:
            end = phrase.end
            story.remember(phrase, pronoun)
    return [candidate.phrase for candidate in story.candidates]
