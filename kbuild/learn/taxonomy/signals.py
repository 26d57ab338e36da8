"""All that speaks for or against one term being a kind of another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from math import log, log1p, sqrt, tanh

from kbuild.learn.taxonomy.between import Between, features
from kbuild.learn.taxonomy.wordnet import WordNet
from kbuild.records.mentions import TERM, word_set
from kbuild.records.taxonomy import Claim, Pair, Term, Usage

Signals = dict[str, float]  # those that are not 0
PATTERNS = ("and other", "such as", "including", "definition", "is a", "apposition", "title", "loose")
GENERALITY = (
    *("commoner", "more spread", "more modified", "more plural", "fewer capitals"),
    *("oftener a class", "higher in WordNet", "includes"),
)
_ALIKE = 0.2  # the share of their modifiers that two nouns have in common
# A vice president is no president.
_DENYING = word_set("""
    non no anti ex vice deputy assistant shadow former fake false pseudo mock quasi semi would near pre post per
    counter half sub alleged spoof bogus
""")


@dataclass
class Evidence:
    usage: Usage
    wordnet: WordNet
    facts: Mapping[Pair, float]  # the confidence of each fact that one phrase "is" another
    between: Between
    alpha: float

    def __post_init__(self) -> None:
        self.claims = cache(self._claims)
        self.above_ending = cache(self.wordnet.above_ending)
        self._generality = cache(self._marks_of_a_class)
        claims = (claim for claims in self.usage.claims.values() for claim in claims)
        self._as_class = Counter(phrase for claim in claims for phrase in shortenings(claim.broader))
        self._passages = max((max(found) for found in self.usage.passages.values()), default=0) + 1

    def _claims(self, term: Term) -> dict[str, list[Claim]]:
        """By the phrase of each class that they put the term into."""
        found = defaultdict(list)
        for claim in self.usage.claims.get(term.phrase, ()):
            if term.capitals in (None, claim.capitals):
                for phrase in dict.fromkeys(shortenings(claim.broader)):
                    found[phrase].append(claim)
        return dict(found)

    def above(self, term: Term) -> dict[int, float]:
        """What WordNet has above it."""
        return self.wordnet.above(term.phrase, term.kind == "place") if term.kind in (TERM, "place") else {}

    def signals(self, narrower: Term, broader: Term) -> Signals:
        first, second = narrower.phrase, broader.phrase
        found = {
            "constant": 1.0,
            "name": float(narrower.kind != TERM),
            "fact": self.facts.get((first, second), 0.0) ** 0.5,
            "words between": tanh(self.alpha * self.between.logit(features(self.usage.gaps, first, second)) / 3),
            **self._from_words(narrower, second),
            **self._from_claims(narrower, broader),
            **self._from_distribution(first, second),
        }
        if second in heads_of(narrower) or first in heads_of(broader):  # a term is always found with its own head
            found["covered"] = found["associated"] = 0.0
        return {name: value for name, value in found.items() if value}

    def _is_technical(self, term: Term) -> bool:
        """It has one meaning, and names a kind. An everyday word often points at one thing: "the goal was a gift"."""
        return term.kind == TERM and (" " in term.phrase or len(self.wordnet.senses(term.phrase)) < 2)

    def _from_words(self, narrower: Term, broader: str) -> Signals:
        above = self.above(narrower)
        share = self.wordnet.share(above, broader)
        if narrower.kind == TERM and not above and " " not in narrower.phrase:
            share = self.wordnet.share(self.above_ending(narrower.phrase)[1], broader)
        found = {
            "WordNet": sqrt(share),
            "in WordNet": float(share > 0) if above else share,  # of a word that it lacks, the chance that it would be
            "WordNet on a technical term": sqrt(share) * self._is_technical(narrower),
        }
        if broader not in heads_of(narrower):
            return found
        if narrower.kind != TERM:
            return found | {"head of a name": self.wordnet.share_of_kind(broader.split()[-1], narrower.kind)}
        if narrower.phrase.removesuffix(broader).strip().rpartition(" ")[2] in _DENYING:
            return found
        # WordNet knows a hot dog, and not as a dog.
        is_idiom = bool(above and not share and self.wordnet.senses(broader))
        return {"head word" if broader in narrower.heads else "head and modifier": 1.0, "idiom": float(is_idiom)}

    def claims_between(self, narrower: Term, broader: Term) -> list[Claim]:
        """A "nerve disease" is a "nerve disorder" where the texts use the two nouns alike."""
        claims = self.claims(narrower)
        modifier, _, head = broader.phrase.rpartition(" ")
        if broader.phrase in claims or not modifier:
            return claims.get(broader.phrase, [])
        like = (phrase for phrase in claims if phrase.rpartition(" ")[0] == modifier)
        return [claim for phrase in like if self._are_alike(head, phrase.split()[-1]) for claim in claims[phrase]]

    def _are_alike(self, one: str, other: str) -> bool:
        first, second = (self.usage.modifiers.get(word, set()) for word in (one, other))
        return len(first & second) > 2 + _ALIKE * min(len(first), len(second))

    def _from_claims(self, narrower: Term, broader: Term) -> Signals:
        if not (claims := self.claims_between(narrower, broader)):
            return {}
        sure = {claim.quote for claim in claims if claim.pattern != "loose"}
        narrower_head, broader_head = ((term.phrase, *term.heads)[-1] for term in (narrower, broader))
        # Of several patterns the first counts, and the others as repeats.
        return {
            min((claim.pattern for claim in claims), key=PATTERNS.index): 1.0,
            "repeated": log(max(len(sure), 1)),
            "contradicted": float(narrower.phrase in self.claims(broader)),
            "claim of a technical term": float(self._is_technical(narrower)),
            "claim of a compound class": float(" " in broader.phrase),
            "claim of a relation": float(all(claim.is_relation for claim in claims)),
            "kind fits": self.wordnet.share_of_kind(broader_head, narrower.kind),
            "heads akin": self.wordnet.kinship(narrower_head, broader_head) if narrower.kind == TERM else 0.0,
        }

    def _from_distribution(self, narrower: str, broader: str) -> Signals:
        first, second = (self.usage.passages.get(phrase, set()) for phrase in (narrower, broader))
        shared = len(first & second)
        below, above = self._generality(narrower), self._generality(broader)
        return {
            **{name: tanh(above[name] - below[name]) for name in above},
            "includes": shared / (len(first) + 1) - shared / (len(second) + 1),
            "covered": shared / (len(first) + 1),
            "associated": tanh(log((shared + 0.5) / (len(first) * len(second) / self._passages + 0.5)) / 3),
        }

    def _marks_of_a_class(self, phrase: str) -> Signals:
        usage = self.usage
        uses = usage.frequency.get(phrase, 0) + 1
        return {
            "commoner": log(uses) / 4,
            "more spread": log((len(usage.passages.get(phrase, ())) + 1) / uses),
            "more modified": log1p(len(usage.modifiers.get(phrase, ()))) / 4,
            "more plural": usage.plurals.get(phrase, 0) / uses,
            "fewer capitals": -usage.capitals.get(phrase, 0) / uses,
            "oftener a class": log((self._as_class[phrase] + 1) / (len(usage.claims.get(phrase, ())) + 1)) / 3,
            "higher in WordNet": self.wordnet.breadth(phrase) / 4,
        }


def heads_of(term: Term) -> set[str]:
    """What its own name says that it is: a "crude oil price" is an "oil price", a "crude price" and a "price"."""
    if term.kind == TERM and term.heads and term.phrase.endswith(term.heads[0]):
        modifier = term.phrase.removesuffix(term.heads[0])
        return {*term.heads, *(modifier + head for head in term.heads[1:])}
    return set(term.heads)


def shortenings(words: tuple[str, ...]) -> Iterator[str]:
    """Each end of a noun phrase, alone and after one of the words before it."""
    for start in range(len(words)):
        end = " ".join(words[start:])
        yield end
        yield from (f"{modifier} {end}" for modifier in words[: max(start - 1, 0)])
