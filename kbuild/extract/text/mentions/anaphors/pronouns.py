"""Resolving pronouns of the third person.

Candidates that agree are ranked by recency, grammatical role and how much the text has spoken of them, in the manner
of Lappin and Leass.
"""

from math import log

from kbuild.extract.text.mentions import lexicon
from kbuild.extract.text.mentions.anaphors.story import (
    MOST_CANDIDATES,
    NO,
    Candidate,
    Story,
    anaphor,
    is_coargument,
    is_company,
)
from kbuild.extract.text.mentions.phrases import SUBJECTS, Phrase, Words
from kbuild.records.mentions import TERM, word_set

PRONOUNS = {
    form: forms[0]
    for forms in (
        ("he", "him", "his", "himself"),
        ("she", "her", "hers", "herself"),
        ("it", "its", "itself"),
        ("they", "them", "their", "theirs", "themselves"),
    )
    for form in forms
}
_REACH = {"he": 8, "she": 8, "it": 2, "they": 2}  # in sentences
_SENTENCE_COST = {"he": 1.0, "she": 1.0, "it": 1.6, "they": 1.5}
_LEAST_SCORE = {"he": -6.0, "she": -6.0, "it": 0.0, "they": -0.5}
_UNREFERRED = word_set("way time end fact case reason result course situation example order part addition number")


def resolve_pronoun(story: Story, i: int, pronoun: str) -> Phrase | None:
    words = story.words
    if words.lower[i] == "it" and _is_impersonal(words, i):
        return None
    best, best_score = None, _LEAST_SCORE[pronoun]
    for candidate in reversed(story.candidates[-MOST_CANDIDATES:]):
        distance = words.sentence[i] - words.sentence[candidate.phrase.head]
        if distance > _REACH[pronoun]:
            break
        score = _agreement(words, pronoun, candidate)
        if score > NO:
            score += candidate.role + _syntax(words, i, candidate.phrase.head) - _SENTENCE_COST[pronoun] * distance
            score += (
                _quotation(story, i, candidate.phrase.head)
                + 0.5 * log(story.counts[candidate.phrase.entity])
                - 0.01 * (i - candidate.phrase.head)
            )
            if score > best_score:
                best, best_score = candidate.phrase, score
    best = _subject_ahead(story, i, pronoun) or best
    if best is None:
        return None
    if pronoun == "they" and best.entity.kind != TERM and not best.antecedent and _is_one_of_several(words, best.head):
        return None
    best = _apposed_name(story, best) or best
    if pronoun in ("he", "she"):
        best.entity.gender = pronoun
        best.entity.kind = TERM if best.entity.kind == TERM else "person"
    elif pronoun == "it" and best.entity.kind == "person":
        best.entity.kind, best.entity.partial = "organization", ""
    return anaphor(i, i + 1, best)


def _is_one_of_several(words: Words, i: int) -> bool:
    return words.dep[i] == "conj" or words.child(i, "conj") is not None


def _apposed_name(story: Story, term: Phrase) -> Phrase | None:
    """The name that a term describes, as in "its founder, Ada Byrne" and "founder Ada Byrne"."""
    words, head = story.words, term.head
    if term.entity.kind != TERM or words.tag[head] not in ("NN", "NNP"):
        return None
    other = words.head[head] if words.dep[head] in ("appos", "compound") else words.child(head, "appos")
    name = story.headed_by.get(other) if other is not None else None
    return name if name and name.entity.kind in ("person", "organization") else None


def _quotation(story: Story, i: int, other: int) -> float:
    """Speakers do not call themselves "he", and the report around a quotation seldom points into it."""
    words = story.words
    if story.quoted[i] == story.quoted[other]:
        return 0.0
    if story.quoted[other]:
        return -2.0
    speaks = words.dep[other] == "nsubj" and words.lemma[words.head[other]] in lexicon.SPEECH_VERBS
    return -4.0 if speaks and PRONOUNS[words.lower[i]] in ("he", "she") else 0.0


def _subject_ahead(story: Story, i: int, pronoun: str) -> Phrase | None:
    """The name in "In her speech, Ada Byrne said"."""
    words = story.words
    sentence = words.sentences[words.sentence[i]]
    if pronoun not in ("he", "she") or words.dep[i] != "poss" or i - sentence.start > 3:
        return None
    if words.pos[sentence.start] not in ("ADP", "SCONJ"):
        return None
    for j in range(i + 1, min(sentence.stop, i + 30)):
        if words.dep[j] in SUBJECTS and words.dep[words.head[j]] == "ROOT":
            subject = story.headed_by.get(j)
            fits = subject and subject.entity.kind == "person" and subject.entity.gender in ("", pronoun)
            return subject if fits else None
    return None


def _agreement(words: Words, pronoun: str, candidate: Candidate) -> float:
    entity = candidate.phrase.entity
    noun = words.lemma[candidate.phrase.head].lower()
    is_term = entity.kind == TERM
    is_person = entity.kind == "person" or bool(entity.gender) or (is_term and lexicon.is_person_noun(noun))
    if candidate.pronoun == pronoun:
        return 1.0
    if pronoun == "they":
        if candidate.plural and entity.kind != "person":
            return 0.8 if is_person or noun == "people" else 0.0
        is_group = entity.kind == "organization" or noun in lexicon.ORGANIZATION_NOUNS or noun in lexicon.GROUP_NOUNS
        return -1.5 if is_group else NO
    if candidate.plural and is_term:
        return NO
    if pronoun == "it":
        if entity.kind == "person" and not (entity.gender or entity.nouns or entity.partial or entity.sure):
            return -2.5  # only the recogniser calls it a person
        return NO if is_person else 0.7 if entity.kind == "organization" else -2.0 if noun in _UNREFERRED else 0.0
    gender = entity.gender or ("he" if noun in lexicon.MALE_NOUNS else "she" if noun in lexicon.FEMALE_NOUNS else "")
    if gender not in ("", pronoun):
        return NO
    if is_term:
        return -1.0 if is_person else NO
    if is_person:
        return 1.0 if gender else -1.0
    is_bare = words.at(candidate.phrase.start - 1) != "the" and not entity.form.isupper() and not entity.sure
    return -3.0 if is_bare and candidate.role >= 2 and entity.kind != "place" and not is_company(entity) else NO


def _syntax(words: Words, i: int, other: int) -> float:
    """What the structure of their sentence says for or against two words meaning the same."""
    if words.sentence[i] != words.sentence[other]:
        return 0.0
    reflexive = words.lower[i].endswith(("self", "selves"))
    if is_coargument(words, i, other):
        return 3.0 if reflexive else NO
    governor, is_own_clause = i, True
    for _ in range(8):
        governor = words.head[governor]
        if governor == other and words.dep[i] == "poss" and is_own_clause:
            return -1.5
        subject = words.child(governor, *SUBJECTS)
        if subject is None and words.dep[governor] == "xcomp":
            subject = words.child(words.head[governor], "dobj")  # "asked her to bring her notes"
        if subject is not None and words.dep[governor] == "relcl" and words.tag[subject] in ("WP", "WDT"):
            subject = words.head[governor]
        if subject == other:
            if words.dep[i] == "poss":
                return 3.0 if is_own_clause else 1.0
            return 2.0 if words.lemma[governor] in lexicon.SPEECH_VERBS else 0.5
        is_own_clause &= subject is None
    # In «"Acme is late," he said» the speaker is not among the things spoken of.
    verb = words.head[i]
    if words.dep[i] == "nsubj" and words.dep[verb] == "ROOT" and words.lemma[verb] in lexicon.SPEECH_VERBS:
        clause = words.child(verb, "ccomp")
        return -4.0 if clause is not None and clause < i else 0.0
    return 0.0


def _is_impersonal(words: Words, i: int) -> bool:
    """The "it" of "it is hard to say" and "it seems that"."""
    verb = words.head[i]
    if words.dep[i] == "nsubjpass":
        return words.child(verb, "ccomp") is not None
    if words.pos[verb] == "ADJ" or words.lemma[verb] in ("rain", "snow"):
        return True
    if words.dep[i] != "nsubj" or words.lemma[verb] not in lexicon.IMPERSONAL_VERBS:
        return False
    holders = [verb, *(child for child in words.children[verb] if words.dep[child] in ("acomp", "attr"))]
    return any(
        child > verb and (words.dep[child] in ("ccomp", "xcomp") or _is_infinitive(words, child))
        for holder in holders
        for child in words.children[holder]
    )


def _is_infinitive(words: Words, i: int) -> bool:
    return words.dep[i] in ("advcl", "relcl", "acl") and words.at(i - 1) == "to"
