"""Resolving pronouns and phrases such as "the company".

Candidates that agree are ranked by recency, grammatical role and how much the text has spoken of them, in the manner
of Lappin and Leass. An anaphor that no candidate fits well stays unresolved.
"""

from collections import Counter
from dataclasses import dataclass
from math import log

from kbuild.extract.text.mentions import lexicon
from kbuild.extract.text.mentions.phrases import SUBJECTS, Entity, Phrase, Words
from kbuild.records.mentions import TERM, word_set
from kbuild.records.spelling import is_incorporated, name_words

_PRONOUNS = {
    form: forms[0]
    for forms in (
        ("he", "him", "his", "himself"),
        ("she", "her", "hers", "herself"),
        ("it", "its", "itself"),
        ("they", "them", "their", "theirs", "themselves"),
    )
    for form in forms
}
_ROLES = {
    "nsubj": 2.0,
    "nsubjpass": 2.0,
    "dobj": 0.7,
    "attr": 0.3,
    "dative": 0.5,
    "poss": 0.8,
    "ROOT": 0.8,
    "compound": -2.5,
    "nmod": -2.5,
    "amod": -2.5,
    "npadvmod": -2.0,
}
_REACH = {"he": 8, "she": 8, "it": 2, "they": 2}  # in sentences
_SENTENCE_COST = {"he": 1.0, "she": 1.0, "it": 1.6, "they": 1.5}
_MOST_CANDIDATES = 80
_LEAST_SCORE = {"he": -6.0, "she": -6.0, "it": 0.0, "they": -0.5}
_NO = -100.0
_UNREFERRED = word_set("way time end fact case reason result course situation example order part addition number")


@dataclass(slots=True)
class _Candidate:
    phrase: Phrase
    role: float
    plural: bool
    pronoun: str = ""


def resolve_anaphors(words: Words, phrases: list[Phrase]) -> list[Phrase]:
    """The phrases in order, with resolved pronouns added and resolved descriptions in place of their terms."""
    _describe(words, phrases)
    return _Reader(words, phrases).read()


def _describe(words: Words, phrases: list[Phrase]) -> None:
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


def _is_company(entity: Entity) -> bool:
    return is_incorporated(name_words(entity.form))


def _quoted(words: Words) -> list[bool]:
    """Which tokens stand in direct speech. A paragraph's end closes an open quotation."""
    quoted, is_open = [], False
    for i, text in enumerate(words.text):
        if text in ('"', "“", "”"):
            is_open = text == "“" or (
                text == '"' and not words.spaced[i] and not words.at(i + 1).isspace() and not is_open
            )
        elif text.isspace():
            is_open = False
        quoted.append(is_open)
    return quoted


class _Reader:
    """Goes through a text once, and remembers what was mentioned."""

    def __init__(self, words: Words, phrases: list[Phrase]) -> None:
        self.words = words
        self.starting_at = {phrase.start: phrase for phrase in phrases}
        self.headed_by = {phrase.head: phrase for phrase in phrases}
        self.candidates: list[_Candidate] = []
        self.actors: list[_Candidate] = []  # the candidates that are names
        self.counts: Counter[Entity] = Counter()
        self.quoted = _quoted(words)

    def read(self) -> list[Phrase]:
        words, end = self.words, 0
        for i, word in enumerate(words.lower):
            pronoun = ""
            if phrase := self.starting_at.get(i):
                phrase = self._resolve_description(phrase, end) or phrase
            elif i >= end and word in _PRONOUNS and words.text[i] != "IT":
                pronoun = _PRONOUNS[word]
                phrase = self._resolve_pronoun(i, pronoun)
            if phrase:
                end = phrase.end
                plural = words.tag[phrase.head] in ("NNS", "NNPS") or pronoun == "they"
                self.candidates.append(_Candidate(phrase, self._role(phrase.head), plural, pronoun))
                if phrase.entity.kind != TERM:
                    self.actors.append(self.candidates[-1])
                self.counts[phrase.entity] += 1
                self.headed_by[phrase.head] = phrase
        return [candidate.phrase for candidate in self.candidates]

    def _role(self, i: int) -> float:
        words = self.words
        if words.dep[i] in ("appos", "conj"):
            i = words.head[i]
        dep, governor = words.dep[i], words.head[i]
        if dep in SUBJECTS:
            return _ROLES[dep] + (0.5 if words.dep[governor] == "ROOT" else 0.0)
        if dep == "pobj" and words.pos[words.head[governor]] in ("NOUN", "PROPN"):
            return -0.4
        return _ROLES.get(dep, 0.0)

    def _anaphor(self, start: int, end: int, target: Phrase) -> Phrase:
        return Phrase(start, end, end - 1, target.entity, target.antecedent or target)

    def _resolve_description(self, term: Phrase, free_from: int) -> Phrase | None:
        words, head = self.words, term.head
        noun = words.lower[head]
        is_organization = noun in lexicon.ORGANIZATION_NOUNS
        if not (is_organization or noun in lexicon.PERSON_NOUNS) or term.antecedent:
            return None
        if term.entity.kind != TERM and (term.end - term.start > 1 or term.entity.form.lower() != noun):
            return None
        article = words.child(head, "det")
        if article is None or words.lower[article] != "the" or not self._stands_alone(head):
            return None
        scores: dict[Entity, tuple[float, Phrase]] = {}
        for candidate in self.actors[-_MOST_CANDIDATES:]:
            phrase, entity = candidate.phrase, candidate.phrase.entity
            distance = words.sentence[head] - words.sentence[phrase.head]
            if phrase.start > article or self._is_coargument(head, phrase.head) or entity.form.lower() == noun:
                continue
            if noun in entity.nouns and (entity.kind == "person") != is_organization:
                fit = 2.0 if self._repeats_name(term, article, entity) else _NO
            elif noun in lexicon.COMPANY_NOUNS and entity.kind == "organization":
                fit = 1.5 if _is_company(entity) else _NO if entity.nouns & lexicon.INSTITUTION_NOUNS else -1.0
                fit -= 0.0 if noun in ("company", "firm") and term.end - article == 2 else 1.5
            else:
                continue
            score = fit + candidate.role + log(self.counts[entity]) - 0.4 * distance
            if score > scores.get(entity, (0.0,))[0]:
                scores[entity] = (score, phrase)
        ranked = sorted(scores.values(), key=lambda scored: -scored[0])
        if not ranked or (len(ranked) > 1 and ranked[0][0] - ranked[1][0] < 0.5):
            return None
        return self._anaphor(article if article >= free_from else term.start, term.end, ranked[0][1])

    def _repeats_name(self, term: Phrase, article: int, entity: Entity) -> bool:
        """Whether "the central bank" or "the Swiss bank" says nothing that could tell it from the entity."""
        modifiers = self.words.lower[article + 1 : term.head]
        return all(word in entity.form.lower() or word in lexicon.OFFICE_MODIFIERS for word in modifiers)

    def _stands_alone(self, head: int) -> bool:
        """Whether nothing in the sentence says which one is meant, as in "the company that" or "the bank, Acme,"."""
        words = self.words
        if words.dep[head] in ("appos", "attr", "compound") or words.child(head, "relcl", "appos", "acl") is not None:
            return False
        return words.at(head + 1) != "of"

    def _resolve_pronoun(self, i: int, pronoun: str) -> Phrase | None:
        words = self.words
        if words.lower[i] == "it" and self._is_impersonal(i):
            return None
        best, best_score = None, _LEAST_SCORE[pronoun]
        for candidate in reversed(self.candidates[-_MOST_CANDIDATES:]):
            distance = words.sentence[i] - words.sentence[candidate.phrase.head]
            if distance > _REACH[pronoun]:
                break
            score = self._agreement(pronoun, candidate)
            if score > _NO:
                score += candidate.role + self._syntax(i, candidate.phrase.head) - _SENTENCE_COST[pronoun] * distance
                score += (
                    self._quotation(i, candidate.phrase.head)
                    + 0.5 * log(self.counts[candidate.phrase.entity])
                    - 0.01 * (i - candidate.phrase.head)
                )
                if score > best_score:
                    best, best_score = candidate.phrase, score
        best = self._subject_ahead(i, pronoun) or best
        if best is None:
            return None
        if (
            pronoun == "they"
            and best.entity.kind != TERM
            and not best.antecedent
            and self._is_one_of_several(best.head)
        ):
            return None
        best = self._apposed_name(best) or best
        if pronoun in ("he", "she"):
            best.entity.gender = pronoun
            best.entity.kind = TERM if best.entity.kind == TERM else "person"
        elif pronoun == "it" and best.entity.kind == "person":
            best.entity.kind, best.entity.partial = "organization", ""
        return self._anaphor(i, i + 1, best)

    def _is_one_of_several(self, i: int) -> bool:
        return self.words.dep[i] == "conj" or self.words.child(i, "conj") is not None

    def _apposed_name(self, term: Phrase) -> Phrase | None:
        """The name that a term describes, as in "its founder, Ada Byrne" and "founder Ada Byrne"."""
        words, head = self.words, term.head
        if term.entity.kind != TERM or words.tag[head] not in ("NN", "NNP"):
            return None
        other = words.head[head] if words.dep[head] in ("appos", "compound") else words.child(head, "appos")
        name = self.headed_by.get(other) if other is not None else None
        return name if name and name.entity.kind in ("person", "organization") else None

    def _quotation(self, i: int, other: int) -> float:
        """Speakers do not call themselves "he", and the report around a quotation seldom points into it."""
        words = self.words
        if self.quoted[i] == self.quoted[other]:
            return 0.0
        if self.quoted[other]:
            return -2.0
        speaks = words.dep[other] == "nsubj" and words.lemma[words.head[other]] in lexicon.SPEECH_VERBS
        return -4.0 if speaks and _PRONOUNS[words.lower[i]] in ("he", "she") else 0.0

    def _subject_ahead(self, i: int, pronoun: str) -> Phrase | None:
        """The name in "In her speech, Ada Byrne said"."""
        words = self.words
        sentence = words.sentences[words.sentence[i]]
        if pronoun not in ("he", "she") or words.dep[i] != "poss" or i - sentence.start > 3:
            return None
        if words.pos[sentence.start] not in ("ADP", "SCONJ"):
            return None
        for j in range(i + 1, min(sentence.stop, i + 30)):
            if words.dep[j] in SUBJECTS and words.dep[words.head[j]] == "ROOT":
                subject = self.headed_by.get(j)
                fits = subject and subject.entity.kind == "person" and subject.entity.gender in ("", pronoun)
                return subject if fits else None
        return None

    def _agreement(self, pronoun: str, candidate: _Candidate) -> float:
        entity = candidate.phrase.entity
        noun = self.words.lemma[candidate.phrase.head].lower()
        is_term = entity.kind == TERM
        is_person = entity.kind == "person" or bool(entity.gender) or (is_term and lexicon.is_person_noun(noun))
        if candidate.pronoun == pronoun:
            return 1.0
        if pronoun == "they":
            if candidate.plural and entity.kind != "person":
                return 0.8 if is_person or noun == "people" else 0.0
            is_group = (
                entity.kind == "organization" or noun in lexicon.ORGANIZATION_NOUNS or noun in lexicon.GROUP_NOUNS
            )
            return -1.5 if is_group else _NO
        if candidate.plural and is_term:
            return _NO
        if pronoun == "it":
            if entity.kind == "person" and not (entity.gender or entity.nouns or entity.partial or entity.sure):
                return -2.5  # only the recogniser calls it a person
            return _NO if is_person else 0.7 if entity.kind == "organization" else -2.0 if noun in _UNREFERRED else 0.0
        gender = entity.gender or (
            "he" if noun in lexicon.MALE_NOUNS else "she" if noun in lexicon.FEMALE_NOUNS else ""
        )
        if gender not in ("", pronoun):
            return _NO
        if is_term:
            return -1.0 if is_person else _NO
        if is_person:
            return 1.0 if gender else -1.0
        is_bare = self.words.at(candidate.phrase.start - 1) != "the" and not entity.form.isupper() and not entity.sure
        return -3.0 if is_bare and candidate.role >= 2 and entity.kind != "place" and not _is_company(entity) else _NO

    def _syntax(self, i: int, other: int) -> float:
        """What the structure of their sentence says for or against two words meaning the same."""
        words = self.words
        if words.sentence[i] != words.sentence[other]:
            return 0.0
        reflexive = words.lower[i].endswith(("self", "selves"))
        if self._is_coargument(i, other):
            return 3.0 if reflexive else _NO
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

    def _is_coargument(self, i: int, other: int) -> bool:
        """In "Ada thanked her", the two cannot be one."""
        words = self.words
        if words.dep[i] not in ("dobj", "dative", "pobj") or words.dep[other] not in SUBJECTS:
            return False
        verb = words.head[words.head[i]] if words.dep[i] == "pobj" else words.head[i]
        while verb != words.head[other] and words.dep[verb] in ("xcomp", "conj"):
            if words.child(verb, *SUBJECTS) is not None:
                return False
            verb = words.head[verb]
        return verb == words.head[other]

    def _is_impersonal(self, i: int) -> bool:
        """The "it" of "it is hard to say" and "it seems that"."""
        words, verb = self.words, self.words.head[i]
        if words.dep[i] == "nsubjpass":
            return words.child(verb, "ccomp") is not None
        if words.pos[verb] == "ADJ" or words.lemma[verb] in ("rain", "snow"):
            return True
        if words.dep[i] != "nsubj" or words.lemma[verb] not in lexicon.IMPERSONAL_VERBS:
            return False
        holders = [verb, *(child for child in words.children[verb] if words.dep[child] in ("acomp", "attr"))]
        return any(
            child > verb and (words.dep[child] in ("ccomp", "xcomp") or self._is_infinitive(child))
            for holder in holders
            for child in words.children[holder]
        )

    def _is_infinitive(self, i: int) -> bool:
        return self.words.dep[i] in ("advcl", "relcl", "acl") and self.words.at(i - 1) == "to"
