"""Choosing lines and triples from scored documents."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kbuild.learn.summaries.lines import QUOTE, Line, lines_of
from kbuild.learn.summaries.model import Scored
from kbuild.learn.summaries.packing import Candidate, best_set
from kbuild.learn.summaries.standing import FIRST_PERSON, defines, fit_for_a_graph, is_code
from kbuild.learn.summaries.words import STOP_WORDS, Parts, Words, content_of
from kbuild.records.summaries import Said

# The length of the summary to come closest to, as a share of the limit. A length that was asked for is nearly filled.
_IDEAL = 0.45
_IDEAL_IF_ASKED = 2.0
_ACCEPTED = 0.06  # low, since summaries support few triples: it keeps about 70% of those
_FEWEST_TRIPLES, _USUAL_MOST_TRIPLES = 5, 15
_SHARING = 0.8  # how much more a word counts for being in more documents
_LEANING = 8  # a sentence so far into its text counts half among other texts' lines, for want of its context
_FRAGMENT = 0.4
_IN_PASSING = 0.5
_FULL_STOP = re.compile(r"""[.!]["'”’)\]]*$""")
_FEWEST_WORDS = 5
_PERSONAL = 0.6  # such a sentence tells of its writer, more than of a concept
_OPENING = 10  # sentences, among which a text defines its subject


class ChosenLine(NamedTuple):
    document: int
    sentence: int
    text: str


class ChosenTriple(NamedTuple):
    document: int
    said: Said
    score: float


def usual_length(documents: Sequence[Scored]) -> int:
    """In words: 70 for a news story, and up to 200 for a book or a collection."""
    return int(np.clip(2.5 * np.sqrt(sum(len(document.word_scores) for document in documents)), 70, 200))


def choose_lines(documents: Sequence[Scored], length: int | None = None, focus: str | None = None) -> list[ChosenLine]:
    """At most `length` words, in reading order. With no length, as few as do the text justice.

    With `focus`, the id of a concept, only sentences that mention it count, and one that defines it comes first.
    """
    shared = _shared(documents)
    found = [pair for at, document in enumerate(documents) for pair in _candidates(at, document, shared, focus)]
    limit = length or usual_length(documents)
    ideal = limit * (_IDEAL_IF_ASKED if length or shared else _IDEAL)
    defining = _definitions(documents, focus) if focus else set()
    definitions = [pair for pair in found if pair[1].origin in defining and pair[1].length <= limit]
    leading = sorted(definitions, key=lambda pair: -sum(pair[1].worth.values()))[:1]
    others = [pair for pair in found if pair[1].origin not in defining] if leading else found
    chosen = best_set([candidate for _, candidate in others], limit - sum(one.length for _, one in leading), ideal)
    if leading or chosen:
        return [*(line for line, _ in leading), *sorted(others[at][0] for at in chosen)]
    if not found:
        return []
    line, _ = max(found, key=lambda pair: pair[1].density)
    return [line._replace(text=" ".join(line.text.split()[:limit]) + "…")]


def choose_triples(
    documents: Sequence[Scored], count: int | None = None, focus: str | None = None
) -> list[ChosenTriple]:
    """The `count` best that differ, else those that the classifier accepts. With `focus`, that concept is at an end."""
    shared = _shared(documents)
    ranked: list[tuple[float, int, Parts, ChosenTriple]] = []
    for at, (words, scores, *_) in enumerate(documents):
        for said, score in fit_for_a_graph(words, scores.tolist(), alone=bool(shared)).items():
            if focus in (None, said.subject_id, said.object_id):
                parts = words.parts_of(said)
                weight = _standing(said, set().union(*parts), shared) if shared else 1
                ranked.append((-score * weight, len(ranked), parts, ChosenTriple(at, said, score)))
    chosen: list[tuple[Parts, ChosenTriple]] = []
    for _, _, parts, triple in sorted(ranked):
        is_doubtful = not (count or shared) and triple.score < _ACCEPTED and len(chosen) >= _FEWEST_TRIPLES
        if is_doubtful or len(chosen) == (count or _USUAL_MOST_TRIPLES):
            break
        if not any(_retells(triple.said, parts, other.said, others) for others, other in chosen):
            chosen.append((parts, triple))
    return [triple for _, triple in chosen]


def _standing(said: Said, stems: set[str], shared: dict[str, float]) -> float:
    """Among many documents, a triple is read without its story, so a sure and self-contained one counts most."""
    typical = sum(shared.get(stem, 0) for stem in sorted(stems)) / max(len(stems), 1)
    return typical * said.confidence * (1 if said.fact else _IN_PASSING)


def _retells(said: Said, parts: Parts, earlier: Said, its_parts: Parts) -> bool:
    """It has no new word, or says the same of the same subject, as "be oil giant" does after "be oil company"."""
    same_subject = (said.subject_id or said.subject.lower()) == (earlier.subject_id or earlier.subject.lower())
    same_object = (said.object_id or said.object) == (earlier.object_id or earlier.object) or (
        said.predicate == "be" and parts[2] & its_parts[2]
    )
    is_same = same_subject and said.predicate == earlier.predicate and bool(same_object)
    return said.negated == earlier.negated and (is_same or set().union(*parts) <= set().union(*its_parts))


def _shared(documents: Sequence[Scored]) -> dict[str, float]:
    """Of several documents, how much each content word matters to them together."""
    if len(documents) < 2:
        return {}
    total: Counter[str] = Counter()
    for words, _, scores, _ in documents:
        best = np.zeros(len(words.numbers))
        np.maximum.at(best, words.stem, scores)
        total.update(dict(zip(words.numbers, best.tolist(), strict=True)))
    return {stem: value**_SHARING for stem, value in total.items() if stem not in STOP_WORDS}


def _candidates(
    at: int, document: Scored, shared: dict[str, float], focus: str | None
) -> list[tuple[ChosenLine, Candidate]]:
    words = document.words
    stems = list(words.numbers)
    relevance = _relevance(words, focus) if focus else dict.fromkeys(range(len(words.sentences)), 1.0)
    weights = np.array([shared.get(stem, 0) if shared else 1 for stem in stems])[words.stem]
    once, always = (document.word_scores + document.phrase_scores) * weights, document.phrase_scores * weights
    found = []
    for line in lines_of(words):
        if line.sentence in relevance:
            weight = _fitness(line, words) * relevance[line.sentence]
            if focus and FIRST_PERSON.search(line.text):
                weight *= _PERSONAL
            if shared:  # among other texts' lines, a fragment or a late sentence lacks its context
                weight *= _fitness(line, words) * (_FRAGMENT if line.text[0].islower() else 1)
                weight /= 1 + line.sentence / _LEANING
            worth: dict[str, float] = {}
            for number, score in zip(words.stem[line.words].tolist(), once[line.words].tolist(), strict=True):
                worth[stems[number]] = max(worth.get(stems[number], 0), weight * score)
            bonus = 0 if shared else weight * always[line.words].sum()  # between documents, it would reward retelling
            candidate = Candidate((at, line.sentence), len(line.text.split()), worth, bonus)
            found.append((ChosenLine(at, line.sentence, line.text), candidate))
    return found


def _definitions(documents: Sequence[Scored], focus: str) -> set[tuple[int, int]]:
    """The document and the number of each sentence that says what the concept is."""
    return {
        (at, sentence)
        for at, (words, *_) in enumerate(documents)
        if (concept := words.concepts.get(focus))
        for offset in concept.offsets
        if (sentence := words.sentence_at(offset)) < _OPENING
        and defines(words.sentences[sentence], offset - words.sentence_starts[sentence], concept.name)
    }


def _relevance(words: Words, focus: str) -> dict[int, float]:
    """The sentences that mention the concept. Those that have it as a subject count most."""
    offsets = words.concepts[focus].offsets if focus in words.concepts else []
    about = {words.sentence_at(said.start): 1.0 for said in words.material.statements if said.subject_id == focus}
    return dict.fromkeys(map(words.sentence_at, offsets), _IN_PASSING) | about


def _fitness(line: Line, words: Words) -> float:
    """Headings, greetings, questions and halves of quotations do not stand alone."""
    if is_code(line.text):
        return _FRAGMENT**4
    is_whole = _FULL_STOP.search(line.text) and len(QUOTE.findall(line.text)) % 2 == 0
    is_title = not is_whole and content_of(line.text) <= content_of(words.material.name)
    return _FRAGMENT ** ((not is_whole) + is_title + (len(line.words) < _FEWEST_WORDS))
