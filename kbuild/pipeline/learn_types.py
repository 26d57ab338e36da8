"""`learn types`: from the facts through the sampler to types, groups of predicates and a model that predicts."""

from collections import Counter, defaultdict
from itertools import chain

import numpy as np
import polars as pl

from kbuild.errors import UsageError
from kbuild.learn.types.factors import factorise
from kbuild.learn.types.families import families
from kbuild.learn.types.posterior import sample_posterior
from kbuild.learn.types.prediction import Model
from kbuild.learn.types.triples import Integers
from kbuild.learn.types.verbs import meaning_of
from kbuild.pipeline.type_evidence import Evidence, evidence_in
from kbuild.pipeline.typed import facts_in, fingerprint_of
from kbuild.progress import Progress
from kbuild.records.graph import Graph
from kbuild.records.types import ConceptType, TypeOptions, Typing, predicate_id

_KEYWORDS = 5
_LARGE_GROUP = 15  # predicates
_MOST_IN_ONE_GROUP = 0.6  # of the facts


def learn_types(graph: Graph, options: TypeOptions, progress: Progress) -> tuple[Typing, Model]:
    facts = facts_in(graph, options.table)
    if facts.is_empty():
        raise UsageError(
            f"{options.table} gives no facts between concepts. Give a table of subject, predicate and object."
            if options.table
            else "The graph has no facts. Load documents without --quick, or a table of triples."
        )
    evidence = evidence_in(graph, facts, options)
    triples = evidence.triples
    if options.unobserved and not triples.closed:
        progress.notice("In an open world no missing triple counts as false. Unobserved facts were left out.")
    elif evidence.unknown:
        progress.notice(f"{evidence.unknown:,} unobserved triples name something that has no fact, and were ignored.")
    with progress.task("Sampling", options.sweeps) as advance:
        posterior = sample_posterior(triples, chains=options.chains, sweeps=options.sweeps, advance=advance)
    model = Model(
        ids=np.array(evidence.ids),
        items=evidence.items,
        facts=triples.facts,
        unobserved=triples.unobserved,
        sorts=triples.sorts,
        clusters=np.array([sample.clusters for sample in posterior.samples]),
        priors=np.array([sample.priors for sample in posterior.samples]),
        factors=factorise(triples) if triples.closed else np.zeros((triples.size, 2, 0), np.float32),
    )
    types, relations = _grouped(evidence, families(triples, posterior) if triples.closed else posterior.best)
    if not triples.closed:
        relations = told_apart(relations, facts, progress)
    return Typing(fingerprint_of(facts), options.table, types, relations), model


def _grouped(evidence: Evidence, clusters: Integers) -> tuple[list[ConceptType], list[list[str]]]:
    is_predicate = evidence.triples.is_predicate()
    members: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    predicates: dict[int, list[str]] = defaultdict(list)
    for id_, item in zip(evidence.ids, evidence.items, strict=True):
        (predicates[clusters[item]] if is_predicate[item] else members[clusters[item]][item]).append(id_)
    keywords = _keywords(pl.DataFrame({"id": evidence.ids, "type": clusters[evidence.items]}), evidence.subjects)
    types = [ConceptType(list(held.values()), keywords.get(cluster, [])) for cluster, held in members.items()]
    return types, list(predicates.values())


def told_apart(relations: list[list[str]], facts: pl.DataFrame, progress: Progress) -> list[list[str]]:
    """One large group with most of the facts says only that they are too few. Then the predicates go by their verbs."""
    counts = Counter(facts["predicate"])
    names = {predicate_id(name): name for name in counts}
    sizes = (sum(counts[names[id_]] for id_ in group) for group in relations if len(group) >= _LARGE_GROUP)
    if max(sizes, default=0) < _MOST_IN_ONE_GROUP * facts.height:
        return relations
    progress.notice("The facts are too few to tell predicates apart by what they link, so their verbs group them.")
    groups = defaultdict(list)
    for predicate in chain(*relations):
        groups[meaning_of(names[predicate])].append(predicate)
    return list(groups.values())


def _keywords(types: pl.DataFrame, subjects: pl.DataFrame) -> dict[int, list[str]]:
    """The subjects that several members of a type have, and other concepts less often."""
    counts = subjects.join(types, on="id").group_by("type", "subject").agg(count=pl.len().cast(pl.Int64))
    count = pl.col("count")
    lift = count / count.sum().over("type") / (count.sum().over("subject") / count.sum())
    scored = counts.with_columns(score=count * lift.log()).filter(count > 2, pl.col("score") > 0)
    best = scored.sort("score", "subject", descending=True).group_by("type").agg(pl.col("subject").head(_KEYWORDS))
    return dict(best.iter_rows())
