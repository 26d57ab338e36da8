"""`learn taxonomy`, and the questions that need its judge."""

import random
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from kbuild.learn.taxonomy.judge import Judge, probability
from kbuild.learn.taxonomy.model import shipped_weights
from kbuild.learn.taxonomy.signals import PATTERNS, Signals
from kbuild.learn.taxonomy.training import closed_world, trained
from kbuild.pipeline.taxonomy_corpus import Concepts, evidence_in
from kbuild.pipeline.taxonomy_links import fingerprint, sentences_of
from kbuild.progress import Progress
from kbuild.records.graph import Graph
from kbuild.records.rows import Row
from kbuild.records.taxonomy import Link, Pair, Quote, Taxonomy, Term

_NOTABLE = 0.2  # the least that a statistic must add to the logit to be named as evidence


def learn_taxonomy(graph: Graph, taxonomy: Taxonomy, progress: Progress) -> Taxonomy:
    """`taxonomy` brings the options."""
    concepts = Concepts(graph)
    judge = _judge(graph, concepts, taxonomy, progress)
    links = []
    for narrower, broader in judge.candidates(list(concepts.ids)):
        signals = judge.evidence.signals(narrower, broader)
        if (likelihood := round(probability(signals, judge.weights), 2)) >= taxonomy.least_probability:
            reasons, quotes = _reasons(judge, narrower, broader, signals)
            if reasons or quotes:  # generality alone founds no link
                reasons += ["generality: the broader is used as a class"] * (judge.generality(signals) >= _NOTABLE)
                links.append(Link(concepts.ids[narrower], concepts.ids[broader], likelihood, reasons, quotes))
    return replace(taxonomy, fingerprint=fingerprint(graph), links=sorted(links, key=lambda x: (x.start, x.end)))


def scored(graph: Graph, taxonomy: Taxonomy, pairs: Sequence[Pair], progress: Progress) -> list[Row]:
    concepts = Concepts(graph)
    terms = {name: concepts.term(name) for pair in pairs for name in pair}
    judge = _judge(graph, concepts, taxonomy, progress, terms.values())
    return [
        {"hyponym": first, "hypernym": second, "probability": round(judge.at_any_depth(terms[first], terms[second]), 4)}
        for first, second in pairs
    ]


def candidates(graph: Graph, taxonomy: Taxonomy, limit: int, progress: Progress) -> list[Row]:
    """A random sample, the same each time, so that several people can label it."""
    concepts = Concepts(graph)
    judge = _judge(graph, concepts, taxonomy, progress)
    pairs = list(judge.candidates(list(concepts.ids)))
    random.Random(0).shuffle(pairs)
    sentence = sentences_of(graph)
    rows = []
    for narrower, broader in pairs[:limit]:
        claims = judge.evidence.claims_between(narrower, broader)
        quote = claims[0].quote if claims else judge.evidence.usage.first_uses.get(narrower.phrase)
        rows.append(
            {
                "hyponym": concepts.names[concepts.ids[narrower]],
                "hypernym": concepts.names[concepts.ids[broader]],
                "label": None,
                "sentence": quote and sentence(quote),
                "probability": round(judge.direct(narrower, broader), 2),
            }
        )
    return rows


def _judge(
    graph: Graph, concepts: Concepts, taxonomy: Taxonomy, progress: Progress, others: Iterable[Term] = ()
) -> Judge:
    """Trained on the user's examples and on the loaded vocabularies, if there are any."""
    given = {
        (concepts.term(example.hyponym), concepts.term(example.hypernym)): bool(example.label)
        for example in taxonomy.examples
    }
    loaded = graph.relationships["IS_A"].select("start", "end").rows() if "IS_A" in graph.relationships else []
    links = [(concepts.term(start), concepts.term(end)) for start, end in sorted(loaded)]
    evidence = evidence_in(graph, concepts, [*others, *(term for pair in given for term in pair)], taxonomy.alpha)
    judge = Judge(evidence, shipped_weights(), concepts.class_called)
    # A table with wrong pairs in it is a labelled sample, and says nothing of the pairs that it leaves out.
    is_sample = not all(given.values())
    labelled = {**closed_world(judge, links if is_sample else [*links, *given]), **(given if is_sample else {})}
    if given or links:
        progress.notice(f"Training on {len(labelled):,} pairs that the texts or WordNet say something about.")
    return trained(judge, labelled)


def _reasons(judge: Judge, narrower: Term, broader: Term, signals: Signals) -> tuple[list[str], dict[str, Quote]]:
    reasons = []
    if signals.keys() & {"head word", "head and modifier", "head of a name"}:
        reasons.append("head word: its name says so")
    if share := signals.get("WordNet", 0) ** 2:
        kind, what = ("WordNet", "uses") if judge.evidence.above(narrower) else ("word ending", "like words in WordNet")
        reasons.append(f"{kind}: {share:.0%} of {what}")
    if "fact" in signals:
        reasons.append("fact: a sentence says so")
    if signals.get("words between", 0) * judge.weights["words between"] >= _NOTABLE:
        reasons.append("words between: like those of other is-a pairs")
    claims = judge.evidence.claims_between(narrower, broader)
    best = min(claims, key=lambda claim: (PATTERNS.index(claim.pattern), claim.quote), default=None)
    return reasons, {"pattern": best.quote} if best else {}
