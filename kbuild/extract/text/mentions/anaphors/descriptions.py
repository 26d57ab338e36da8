"""Resolving phrases such as "the company"."""

from math import log

from kbuild.extract.text.mentions import lexicon
from kbuild.extract.text.mentions.anaphors.story import MOST_CANDIDATES, NO, Story, anaphor, is_coargument, is_company
from kbuild.extract.text.mentions.phrases import Entity, Phrase, Words
from kbuild.records.mentions import TERM


def describe(words: Words, phrases: list[Phrase]) -> None:
    """Note the nouns that the text applies to each name, in apposition, as a title or after "is"."""
    for phrase in phrases:
        entity, head = phrase.entity, phrase.head
        if entity.kind == TERM:
            continue
        nouns = [child for child in words.children[head] if words.dep[child] in ("appos", "compound")]
        if words.dep[head] == "appos":
            nouns.append(words.head[head])
        elif words.dep[head] == "nsubj" and (complement := words.child(words.head[head], "attr")) is not None:
            nouns.append(complement)
        entity.nouns.update(words.lower[noun] for noun in nouns if words.tag[noun] == "NN")
        if entity.kind == "organization":
            entity.nouns.update(lexicon.ORGANIZATION_NOUNS.intersection(words.lower[phrase.start : phrase.end]))


def resolve_description(story: Story, term: Phrase, free_from: int) -> Phrase | None:
    words, head = story.words, term.head
    noun = words.lower[head]
    is_organization = noun in lexicon.ORGANIZATION_NOUNS
    if not (is_organization or noun in lexicon.PERSON_NOUNS) or term.antecedent:
        return None
    if term.entity.kind != TERM and (term.end - term.start > 1 or term.entity.form.lower() != noun):
        return None
    article = words.child(head, "det")
    if article is None or words.lower[article] != "the" or not _stands_alone(words, head):
        return None
    scores: dict[Entity, tuple[float, Phrase]] = {}
    for candidate in story.actors[-MOST_CANDIDATES:]:
        phrase, entity = candidate.phrase, candidate.phrase.entity
        distance = words.sentence[head] - words.sentence[phrase.head]
        if phrase.start > article or is_coargument(words, head, phrase.head) or entity.form.lower() == noun:
            continue
        if noun in entity.nouns and (entity.kind == "person") != is_organization:
            fit = 2.0 if _repeats_name(words, term, article, entity) else NO
        elif noun in lexicon.COMPANY_NOUNS and entity.kind == "organization":
            fit = 1.5 if is_company(entity) else NO if entity.nouns & lexicon.INSTITUTION_NOUNS else -1.0
            fit -= 0.0 if noun in ("company", "firm") and term.end - article == 2 else 1.5
        else:
            continue
        score = fit + candidate.role + log(story.counts[entity]) - 0.4 * distance
        if score > scores.get(entity, (0.0,))[0]:
            scores[entity] = (score, phrase)
    ranked = sorted(scores.values(), key=lambda scored: -scored[0])
    if not ranked or (len(ranked) > 1 and ranked[0][0] - ranked[1][0] < 0.5):
        return None
    return anaphor(article if article >= free_from else term.start, term.end, ranked[0][1])


def _repeats_name(words: Words, term: Phrase, article: int, entity: Entity) -> bool:
    """Whether "the central bank" or "the Swiss bank" says nothing that could tell it from the entity."""
    modifiers = words.lower[article + 1 : term.head]
    return all(word in entity.form.lower() or word in lexicon.OFFICE_MODIFIERS for word in modifiers)


def _stands_alone(words: Words, head: int) -> bool:
    """Whether nothing in the sentence says which one is meant, as in "the company that" or "the bank, Acme,"."""
    if words.dep[head] in ("appos", "attr", "compound") or words.child(head, "relcl", "appos", "acl") is not None:
        return False
    return words.at(head + 1) != "of"
