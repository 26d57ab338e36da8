import csv
import io

import pyoxigraph
import pytest
import rdflib
from lxml import etree
from rdflib.compare import isomorphic
from rdflib.namespace import DCTERMS, OWL, PROV, RDF, RDFS, SKOS

from kbuild.errors import UsageError
from kbuild.store.export.syntaxes import write_triples
from tests.support import contents, facts_of, run_cli, write_table

GRAPHML = {"g": "http://graphml.graphdrawing.org/xmlns"}


def exported(kb, path, **options):
    kb.export(path, **options)
    return rdflib.Graph().parse(path)


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def example_rdf(example_kb, tmp_path_factory):
    return exported(example_kb, tmp_path_factory.mktemp("export") / "graph.nt")


def test_loaded_rdf_comes_back_as_the_same_graph_and_leaves_nothing_behind(kb, docs, tmp_path, harbour):
    kb.load(docs)
    empty = contents(kb)
    source = tmp_path / "harbour.ttl"
    source.write_text(harbour + '[] rdfs:label "Omar"@en ; :knows :tern .', encoding="utf-8")
    original = rdflib.Graph().parse(source)
    assert kb.load(source).status.sources[1]["files"] == 1
    assert ("Company", "operates", "vessel") in facts_of(kb, source="harbour.ttl")
    assert [row["name"] for row in kb.drill("up", "sea parrots") if row["relation"] == "broader"] == ["Seabirds"]
    source.unlink()
    for suffix in ("ttl", "nt", "rdf", "jsonld"):
        assert isomorphic(exported(kb, tmp_path / f"out.{suffix}"), original)
    kb.remove(source)
    assert contents(kb) == empty


def test_facts_come_with_their_sentence_and_document(example_kb, example_rdf):
    graph, found = example_rdf, set()
    for statement in graph.subjects(RDF.type, RDF.Statement):
        subject, predicate, object_ = fact = [
            graph.value(statement, end) for end in (RDF.subject, RDF.predicate, RDF.object)
        ]
        assert tuple(fact) in graph
        assert graph.value(statement, PROV.value)
        assert graph.value(graph.value(statement, PROV.wasDerivedFrom), DCTERMS.title)
        names = (
            graph.value(subject, SKOS.prefLabel),
            graph.value(predicate, RDFS.label),
            graph.value(object_, SKOS.prefLabel),
        )
        found.add(tuple(map(str, names)))
    assert found == facts_of(example_kb)
    assert not any("/examples/" in value for value in graph.objects())


def test_topics_associations_and_taxonomy_are_all_there(example_kb, example_rdf):
    for name, predicates in {
        "ASSOCIATED_WITH": [SKOS.related],
        "SUBTOPIC_OF": [SKOS.broader],
        "IN_TOPIC": [DCTERMS.subject],
        "IS_A": [RDFS.subClassOf, RDF.type, SKOS.broader],
    }.items():
        iris = "[n IN [a, b] | coalesce(n.iri, 'https://kbuild.invalid/' + replace(n.id, ':', '/'))]"
        links = example_kb.query(cypher=f"MATCH (a)-[:{name}]->(b) RETURN {iris} AS ends")
        assert links
        for link in links:
            start, end = map(rdflib.URIRef, link["ends"])
            assert any((start, predicate, end) in example_rdf for predicate in predicates)


def test_a_cardinality_bounds_the_right_side(kb, tmp_path):
    spans = [[0, 4, "pilot"], [5, 9, "ship"], [10, 14, "pilot"]]
    rows = kb.learn.schema(write_table(tmp_path / "spans.jsonl", [{"spans": spans}] * 3))
    assert [(row["source"], row["cardinality"]) for row in rows] == [("pilot", "N:1"), ("ship", "1:N")]
    graph = exported(kb, tmp_path / "schema.owl", base="http://example.org/kb")
    owners = [graph.value(None, RDFS.subClassOf, bound) for bound in graph.subjects(OWL.maxCardinality)]
    assert [str(graph.value(owner, RDFS.label)) for owner in owners] == ["pilot", "pilot"]
    assert owners[0].startswith("http://example.org/kb/category/")
    assert [(row["result"], row["stale"]) for row in kb.load().status.learned] == [("relations", False)]


def test_text_stays_text_in_every_format_and_an_export_loads_again(kb, tmp_path):
    fact = ('=1+1 <b>"', "3 > 2 & é/#", "]]> \\ _:x")
    source = write_table(tmp_path / "facts.jsonl", [dict(zip("spo", fact, strict=True))])
    kb.load(source)
    assert isomorphic(exported(kb, tmp_path / "a.rdf"), exported(kb, tmp_path / "a.ttl"))
    kb.export(tmp_path / "a.csv", only="fact")
    assert [(row["source_name"], row["predicate"]) for row in table(tmp_path / "a.csv")] == [(f"'{fact[0]}", fact[1])]
    kb.export(tmp_path / "a.graphml", only=["Concept"])
    names = etree.parse(tmp_path / "a.graphml").xpath("//g:data[@key='node_name']/text()", namespaces=GRAPHML)
    assert sorted(names) == [fact[0], fact[2]]
    kb.remove(source)
    assert kb.load(tmp_path / "a.ttl").status.counts["concepts"] == 2
    assert facts_of(kb) == {fact}


def written(turtle, kind):
    triples, file = [quad.triple for quad in pyoxigraph.parse(turtle, pyoxigraph.RdfFormat.TURTLE)], io.BytesIO()
    write_triples(triples, kind, {}, file)
    return file.getvalue()


def test_what_a_syntax_cannot_hold_is_fitted_or_refused():
    graph = rdflib.Graph().parse(
        written('<x:a> a <http://x.example/12> ; <x:p> "a\\u001b"@en .', "rdfxml"), format="xml"
    )
    assert {*graph.objects()} == {RDFS.Resource, rdflib.URIRef("http://x.example/12"), rdflib.Literal("a\ufffd", "en")}
    for turtle, kind in (
        ("<x:a> <http://x.example/12> 1 .", "rdfxml"),
        ("<x:a> <x:p> <<( <x:a> <x:p> 1 )>> .", "jsonld"),
    ):
        with pytest.raises(UsageError, match="Export as Turtle"):
            written(turtle, kind)
    with open("/dev/full", "wb", buffering=0) as full, pytest.raises(OSError, match="No space"):  # noqa: PTH123
        write_triples([pyoxigraph.Triple(*[pyoxigraph.NamedNode("x:a")] * 3)], "turtle", {}, full)


def test_graphml_and_csv_hold_the_same_closed_graph(example_kb, tmp_path):
    only = "Concept, Document, Correspondent"
    counts = example_kb.export(tmp_path / "graph.graphml", only=only)
    assert example_kb.export(tmp_path / "tables", only=only) == counts
    tree = etree.parse(tmp_path / "graph.graphml")
    nodes, ends, used, keys = (
        set(tree.xpath(path, namespaces=GRAPHML))
        for path in ("//g:node/@id", "//g:edge/@source | //g:edge/@target", "//g:data/@key", "//g:key/@id")
    )
    assert len(nodes) == counts["nodes"]
    assert ends <= nodes
    assert used <= keys
    held = example_kb.status().counts
    assert len(table(tmp_path / "tables" / "Concept.csv")) == held["concepts"]
    assert len(table(tmp_path / "tables" / "FACT.csv")) == held["facts"]


def test_an_export_repeats_exactly_and_replaces_nothing_unasked(example_kb, tmp_path):
    path = tmp_path / "facts.ttl"
    example_kb.export(path, only="facts")
    first = path.read_bytes()
    for target, options, cause in (
        (path, {}, "there already"),
        (example_kb.location / "a.ttl", {"force": True}, "inside the knowledge base"),
        (example_kb.status().sources[0]["source"] + "/a.ttl", {}, "next load would read it"),
        (tmp_path / "a.pdf", {}, "tells no format"),
        (tmp_path / "a.ttl", {"only": "FACT"}, "no part"),
        (tmp_path / "a.ttl", {"base": "my graph"}, "base cannot be"),
    ):
        with pytest.raises(UsageError, match=cause):
            example_kb.export(target, **options)
    assert run_cli(example_kb, "export", path, "--only", "facts", "--force").returncode == 0
    assert path.read_bytes() == first
