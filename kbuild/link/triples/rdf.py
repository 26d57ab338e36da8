"""What a set of RDF triples says. All files are read as one graph, since one may label what another uses."""

from collections.abc import Mapping
from itertools import product

from kbuild.link.triples import terms
from kbuild.link.triples.rdf_graph import BLANK, LONGEST, RdfGraph, Value
from kbuild.records.entities import Claim, Knowledge
from kbuild.records.rdf import OWL


def knowledge_in_rdf(documents: Mapping[int, str]) -> Knowledge:
    """From the N-Triples of each dataset."""
    graph = RdfGraph(documents)
    claims, broader = [], []
    for dataset, subject, predicate, object_ in graph.triples:
        if predicate in terms.DOMAINS:
            ranges = graph.nodes(subject, *terms.RANGES)
            for domain, range_ in product(graph.alternatives([object_]), graph.alternatives(ranges)):
                claims.append(Claim(dataset, domain, graph.predicate(subject), range_))
        elif not graph.is_concept(subject):
            continue
        elif isinstance(object_, Value):
            if graph.is_fact(subject, predicate) and object_.text:
                claims.append(Claim(dataset, subject, graph.predicate(predicate), None, object_.text))
        elif predicate in terms.NARROWER:
            broader += [(dataset, object_, subject)] * graph.is_concept(object_)
        elif predicate in (*terms.SUBCLASS, *terms.INSTANCE, *terms.BROADER) or (
            predicate == f"{OWL}equivalentClass" and object_.startswith(BLANK)
        ):
            for part in (object_, *graph.members(object_, f"{OWL}intersectionOf")):
                broader += [(dataset, subject, part)] * graph.is_concept(part)
                claims += [Claim(dataset, subject, *demand) for demand in graph.demands(part)]
        elif graph.is_fact(subject, predicate):
            for end in graph.items(object_):
                if isinstance(end, Value):
                    claims.append(Claim(dataset, subject, graph.predicate(predicate), None, end.text))
                elif predicate in graph.notes and end not in graph.described:
                    continue
                elif graph.stands_alone(end) or (
                    graph.is_concept(end) and graph.names_a_thing(subject, predicate, end)
                ):
                    claims.append(Claim(dataset, subject, graph.predicate(predicate), end))
                elif not end.startswith(BLANK) and end not in graph.described:
                    claims.append(Claim(dataset, subject, graph.predicate(predicate), None, end[:LONGEST]))
    homes = {node: dataset for node, dataset in graph.homes.items() if graph.stands_alone(node)}
    for dataset, *ends in (*broader, *((claim.dataset, claim.subject, claim.object) for claim in claims)):
        for node in filter(None, ends):
            homes.setdefault(node, graph.homes.get(node, dataset))
    nodes = sorted(homes, key=lambda node: (not graph.stands_alone(node), node))
    return Knowledge([graph.entity(node, homes[node]) for node in nodes], claims, broader)
